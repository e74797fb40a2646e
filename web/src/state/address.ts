// The page's address is a link to the draft.

import { batch } from "@preact/signals";

import { ask } from "../client.ts";
import { attempt } from "./actions.ts";
import { replace, select } from "./draft.ts";
import { view } from "./results.ts";
import { stored } from "./stored.ts";

/** Browsers limit how often an address may change, so it waits this long for the hand to rest. */
const REST_MS = 300;

/** The fragment that the draft stands for. A reload does not open it again, which would lose the files. */
const known = stored("fragment", "");
let writing: ReturnType<typeof setTimeout> | undefined;

export const openAddress = (address: string) =>
  attempt(async () => {
    const fragment = new URL(address).hash.slice(1);
    if (!fragment || fragment === known.value) return;
    clearTimeout(writing);
    const { draft } = await ask("open", { fragment });
    batch(() => {
      known.value = fragment;
      replace(draft);
      select(0);
    });
  });

function write(fragment: string) {
  known.value = fragment;
  history.replaceState(null, "", `#${fragment}`);
}

export function followAddress() {
  addEventListener("hashchange", ({ newURL }) => openAddress(newURL));
  view.subscribe((shown) => {
    clearTimeout(writing);
    if (shown) writing = setTimeout(() => write(shown.link.fragment), REST_MS);
  });
}
