// The npm package, as its users get it.

import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

import { projectPath } from "./studio.js";

/** Packs it, installs the tarball in a scratch folder, and imports it from there. */
export function install(folder) {
  const tarball = folder.shell(`npm pack --silent '${projectPath("web/package")}'`).trim();
  writeFileSync(folder.path("package.json"), JSON.stringify({ type: "module" }));
  folder.shell(`npm install --offline --no-audit --no-fund ./${tarball}`);
  writeFileSync(folder.path("all.js"), 'export * from "doomfire";');
  return import(pathToFileURL(folder.path("all.js")));
}
