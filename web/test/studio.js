// The studio's two back ends, each started on some options in a scratch folder.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

import { serve } from "./host.js";

/** The paths of the page, below its address. */
export const PAGE_FILES = ["", "studio.min.js", "studio.min.css", "icon.svg"];

export const projectPath = (path) => join(import.meta.dirname, "../..", path);

/** A folder with a logo and a photo in it. It is removed when disposed of. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "doomfire-"));
  for (const input of ["logo.png", "logo.svg", "photo.jpg"]) copyFileSync(projectPath(`golden/${input}`), join(folder, input));
  return {
    path: (...names) => join(folder, ...names),
    shell: (script) => execFileSync("bash", ["-ec", script], { cwd: folder, stdio: "pipe" }).toString(),
    [Symbol.dispose]: () => rmSync(folder, { recursive: true }),
  };
}

export async function startProgram(folder, options = []) {
  const program = spawn("doomfire", ["studio", "--no-open", "--quiet", ...options], { cwd: folder.path(), stdio: ["ignore", "pipe", "inherit"] });
  const exit = once(program, "exit");
  const { value: address } = await createInterface(program.stdout)[Symbol.asyncIterator]().next();
  if (!address) throw new Error("doomfire studio printed no address");
  const stop = () => (program.kill("SIGINT"), exit);
  return { address, pid: program.pid, lacks: [], stop, [Symbol.asyncDispose]: stop };
}

/** The static site takes its options as a link, which `lacks` the files that they name. */
export async function startSite(folder, options = []) {
  const lacks = options.filter((word) => existsSync(folder.path(word)));
  const field = ([flag, value]) => (flag === "-o" ? `name=${value.split(".")[0]}` : `${flag.slice(2)}=${encodeURIComponent(value)}`);
  const pairs = options.flatMap((flag, at) => (at % 2 ? [] : [[flag, options[at + 1]]]));
  const fragment = [...pairs.map(field), ...lacks.map((name) => `file=${name}`)].join("&");
  const host = await serve(projectPath("web/dist"));
  return { ...host, address: `${host.address}#${fragment}`, lacks };
}
