// Builds the page into the folder that the binary embeds. With --check, fails if that would change.

import { readFileSync, writeFileSync } from "node:fs";
import { relative } from "node:path";

import { build } from "esbuild";

import { PAGE } from "./page.js";

const { outputFiles } = await build({ ...PAGE, outdir: "../src/bin/doomfire/commands/studio/page", write: false });

for (const { path, contents } of outputFiles) {
  if (readFileSync(path).equals(contents)) continue;
  if (process.argv.includes("--check")) {
    console.error(`${relative(".", path)} is stale; run npm --prefix web run embed`);
    process.exitCode = 1;
  } else {
    writeFileSync(path, contents);
  }
}
