// The bytes of the files that drafts name. They are kept in the browser, so that a reload loses none.

import { clear, createStore, get, set } from "idb-keyval";

const files = new Map<string, Blob>();

/** Other pages may share the site's origin, so the store has a name of its own. */
const STORE = "doomfire";
const store = createStore(STORE, "files");

/** Storage may be full or forbidden. The files then last as long as the page does. */
const ifPossible = async <T>(use: () => Promise<T>) => {
  try {
    return await use();
  } catch {
    return undefined;
  }
};

export function keepFile(digest: string, file: Blob) {
  files.set(digest, file);
  ifPossible(() => set(digest, file, store));
}

export const fileOf = async (digest: string) => files.get(digest) ?? ifPossible(() => get<Blob>(digest, store));

/** Each tab shares a lock for as long as it is open. A new tab that finds no other forgets the old files. */
export async function joinStore(isNewTab: boolean) {
  if (isNewTab) await ifPossible(() => navigator.locks.request(STORE, { ifAvailable: true }, (lock) => lock && clear(store)));
  ifPossible(() => navigator.locks.request(STORE, { mode: "shared" }, () => new Promise(() => {})));
}

/** Hands a file to the browser's downloads. Its type keeps the browser from showing it as a page. */
export function save(name: string, contents: BlobPart) {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // Nothing says when the browser has read it.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Opens the browser's file picker. */
export function pickFile(use: (file: File) => void) {
  const input = Object.assign(document.createElement("input"), { type: "file" });
  input.onchange = () => input.files?.[0] && use(input.files[0]);
  input.click();
}
