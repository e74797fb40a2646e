// Adding and saving files.

import { batch, signal } from "@preact/signals";

import { LARGEST_FILE } from "../../module/message.ts";
import { ask, take } from "../client.ts";
import { save } from "../files.ts";
import type { Problem, Purpose } from "../protocol.ts";
import { draft, replace, select, selected } from "./draft.ts";

/** Why the last of these actions failed. The draft is then as it was. */
export const notice = signal<string>();
export const isDownloading = signal(false);

export async function attempt(action: () => Promise<void>) {
  notice.value = undefined;
  await action().catch((problem: Problem) => (notice.value = problem.message));
}

export const addFiles = (files: File[], purpose?: Purpose) =>
  attempt(async () => {
    for (const file of files) {
      if (file.size > LARGEST_FILE) throw new Error(`${file.name}: the file is over the limit of ${LARGEST_FILE / 1e6} MB`);
      const layer = selected.value < 0 ? undefined : selected.value;
      const reply = await ask("add", { draft: draft.value, name: file.name, layer, ...purpose }, file);
      batch(() => {
        replace(take(reply, reply));
        select(reply.layer ?? 0);
      });
    }
  });

export async function download() {
  isDownloading.value = true;
  await attempt(async () => {
    const reply = await ask("download", { draft: draft.value });
    for (const [name, part] of reply.files) save(name, reply.part(part));
  });
  isDownloading.value = false;
}
