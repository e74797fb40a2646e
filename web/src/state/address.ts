// The page's address is a link to the draft.

import { batch } from "@preact/signals";

import { ask } from "../client.ts";
import { attempt } from "./actions.ts";
import { hasDraft, replace, select } from "./draft.ts";
import { view } from "./results.ts";

/** Browsers limit how often an address may change, so it waits this long for the hand to rest. */
const REST_MS = 300;

let writing: ReturnType<typeof setTimeout> | undefined;

const open = (address: string) =>
  attempt(async () => {
    const fragment = new URL(address).hash.slice(1);
    if (!fragment) return;
    clearTimeout(writing);
    const { draft } = await ask("open", { fragment });
    batch(() => [replace(draft), select(0)]);
  });

/** After a reload the tab's own draft is kept, as that has its files and may be newer. */
export async function openFirstAddress() {
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (!hasDraft.value || arrival?.type === "navigate") await open(location.href);
}

export function followAddress() {
  addEventListener("hashchange", ({ newURL }) => open(newURL));
  view.subscribe((shown) => {
    clearTimeout(writing);
    if (shown) writing = setTimeout(() => history.replaceState(null, "", `#${shown.link.fragment}`), REST_MS);
  });
}
