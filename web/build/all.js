// Builds the module, and round it the static site in `dist/` and the npm package in `package/dist/`.

import { execFileSync } from "node:child_process";
import { hash } from "node:crypto";
import { copyFileSync, rmSync, writeFileSync } from "node:fs";
import { deflateSync } from "node:zlib";

import { build } from "esbuild";

import { crates, licences, pageLibraries } from "./licences.js";
import { compileModule } from "./module.js";
import { PAGE, WEB } from "./page.js";

async function buildSite(module, libraries) {
  // A new module has a new name, so that no cache can pair it with an old page.
  const path = `doomfire-${hash("sha256", module).slice(0, 8)}.wasm.zz`;
  // Many hosts would send it uncompressed.
  const deflated = deflateSync(module, { level: 9 });
  await build({ ...PAGE, outdir: "dist", conditions: ["site"], define: { MODULE: JSON.stringify({ path, length: deflated.length }) } });
  writeFileSync(`dist/${path}`, deflated);
  writeFileSync("dist/LICENSES.txt", licences([...libraries, ...pageLibraries()]));
}

async function buildPackage(module, libraries) {
  await build({ absWorkingDir: WEB, entryPoints: ["package/index.ts"], outdir: "package/dist", bundle: true, format: "esm", target: "es2024" });
  writeFileSync("package/dist/doomfire.wasm", module);
  writeFileSync("package/dist/LICENSES.txt", licences(libraries));
}

/** The module has the table of settings, so it is asked for their types. */
async function buildTypes() {
  await build({ absWorkingDir: WEB, entryPoints: ["package/call.ts"], outdir: "package/dist", bundle: true, format: "esm" });
  const { call } = await import("../package/dist/call.js");
  const [settings] = await call("types", {});
  rmSync("package/dist/call.js");
  writeFileSync("package/settings.d.ts", settings);
  execFileSync(process.execPath, ["node_modules/typescript-7/bin/tsc", "--project", "package"], { stdio: "inherit" });
  copyFileSync("package/settings.d.ts", "package/dist/types/package/settings.d.ts");
}

process.chdir(WEB);
const [module, libraries] = [compileModule(), crates()];
for (const folder of ["dist", "package/dist"]) rmSync(folder, { recursive: true, force: true });
await buildSite(module, libraries);
await buildPackage(module, libraries);
await buildTypes();
