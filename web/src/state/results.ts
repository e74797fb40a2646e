// What the program says about the draft: first its picture, and then its weight.

import { batch, signal } from "@preact/signals";

import { ask } from "../client.ts";
import type { Draft, Problem, View, Weight } from "../protocol.ts";
import { draft } from "./draft.ts";
import { show } from "./playback.ts";

/** How long the hand must rest before the file is weighed. */
const REST_MS = 50;

/** That of the last draft that had no problem. */
export const view = signal<View>();
/** The last weight, which is the present draft's once that is settled. */
export const weight = signal<Weight>();
/** What is wrong with the present draft. */
export const problem = signal<Problem>();
/** The draft that the results are complete for. */
export const settled = signal<Draft>();

let isViewing = false;
let weighing: ReturnType<typeof setTimeout> | undefined;

/** Asks about one draft at a time, and skips those that were replaced in the meantime. */
async function refresh() {
  clearTimeout(weighing);
  if (isViewing) return;
  isViewing = true;
  for (let asked; asked !== draft.value; ) {
    asked = draft.value;
    await look(asked);
  }
  isViewing = false;
  if (!problem.value) weighing = setTimeout(weigh, REST_MS, draft.value);
}

async function look(draft: Draft) {
  try {
    const reply = await ask("view", { draft });
    await show(reply.picture, reply);
    batch(() => {
      [view.value, problem.value] = [reply, undefined];
      if (reply.obstacle) fail(draft, reply.obstacle);
    });
  } catch (error) {
    fail(draft, error as Problem);
  }
}

async function weigh(asked: Draft) {
  try {
    const reply = await ask("weigh", { draft: asked });
    if (asked !== draft.value) return;
    if (reply.fitted) await show(reply.fitted, reply);
    batch(() => ([weight.value, settled.value] = [reply, asked]));
  } catch (error) {
    if (asked !== draft.value) return;
    // Another tab has cancelled it.
    if ((error as Problem).isCancelled) weighing = setTimeout(weigh, 20 * REST_MS, asked);
    else fail(asked, error as Problem);
  }
}

const fail = (draft: Draft, error: Problem) => batch(() => ([problem.value, weight.value, settled.value] = [error, undefined, draft]));

export const followDraft = () => draft.subscribe(refresh);
