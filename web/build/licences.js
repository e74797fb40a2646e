// The notices that must travel with other people's code.

import { globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

import { cratesInModule } from "./module.js";
import { WEB } from "./page.js";

const NOTICES = "**/{LICEN[CS]E,[Ll]icen[cs]e,COPYING,COPYRIGHT,NOTICE}*";

const read = (...path) => readFileSync(join(...path), "utf8");
const manifestIn = (folder) => JSON.parse(read(folder, "package.json"));

/** Each has a `name`, a `version`, a `license` and the `folder` that it is in. */
export const crates = () => cratesInModule().map((crate) => ({ ...crate, folder: dirname(crate.manifest_path) }));

export function pageLibraries() {
  const { packages } = JSON.parse(read(WEB, "package-lock.json"));
  const folders = Object.keys(packages).filter((path) => path && !packages[path].dev).map((path) => join(WEB, path));
  return folders.map((folder) => ({ ...manifestIn(folder), folder }));
}

/** Our own licences, and then those of these libraries. A text that several share is given once. */
export function licences(libraries) {
  const title = ({ name, version, license }) => `${name} ${version} (${license})`;
  const notices = libraries.flatMap((library) => {
    const files = globSync(NOTICES, { cwd: library.folder, withFileTypes: true }).filter((entry) => entry.isFile());
    const texts = files.map(({ parentPath, name }) => read(parentPath, name).trim());
    return (texts.length ? texts : ["These name their licence, and carry no text of it."]).map((text) => [title(library), text]);
  });
  const ours = ["MIT", "APACHE"].map((name) => ["doomfire (MIT OR Apache-2.0)", read(WEB, `../LICENSE-${name}`).trim()]);
  const sections = Map.groupBy([...ours, ...notices], ([, text]) => text);
  return [...sections].map(([text, users]) => `==== ${users.map(([title]) => title).join(", ")}\n\n${text}\n`).join("\n");
}
