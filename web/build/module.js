// Compiles the module. It needs Rust from rustup.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

import { WEB } from "./page.js";

const TARGET = "wasm32-unknown-unknown";
const CRATE = ["--locked", "--package", "doomfire-module", "--target", TARGET];

const RUSTFLAGS = [
  // These two keep the paths of the machine that builds it out of the module.
  "-Zlocation-detail=none",
  `--remap-path-prefix=${homedir()}=~`,
  "-Ctarget-feature=+simd128",
  // As much as a native program has, where the default is an eighth of that.
  "-Clink-arg=-zstack-size=8388608",
];

function run(program, options, env) {
  return execFileSync(program, options, { cwd: join(WEB, ".."), env: { ...process.env, ...env }, stdio: ["ignore", "pipe", "inherit"], maxBuffer: Infinity }).toString();
}

/** Returns the module's bytes. */
export function compileModule() {
  run("rustup", ["--quiet", "target", "add", TARGET]);
  // The first lets a stable compiler take `-Z`. The second, unlike `RUSTFLAGS`, allows a space in a path.
  const env = { RUSTC_BOOTSTRAP: "1", CARGO_ENCODED_RUSTFLAGS: RUSTFLAGS.join("\x1f") };
  run("cargo", ["build", ...CRATE, "--profile", "module", "--target-dir", "target/module"], env);
  return readFileSync(join(WEB, `../target/module/${TARGET}/module/doomfire_module.wasm`));
}

/** What Cargo knows of each published crate that goes into the module. */
export function cratesInModule() {
  const tree = run("cargo", ["tree", ...CRATE, "--edges", "normal,no-proc-macro", "--prefix", "none"]);
  const used = new Set(tree.match(/^\S+ \S+/gm));
  const { packages } = JSON.parse(run("cargo", ["metadata", "--locked", "--format-version", "1", "--filter-platform", TARGET]));
  return packages.filter(({ name, version, source }) => source && used.has(`${name} v${version}`));
}
