// A function's call as a message to the module, and its reply as files or an error.

import { LARGEST_FILE, pack, unpack } from "../module/message.ts";
import { Runner } from "../module/runner.ts";

/** After this long without a call, the worker and its memory go. */
const IDLE_MS = 10_000;

/** Why doomfire could not make or read a file. Later calls are unaffected. */
export class DoomfireError extends Error {
  override name = "DoomfireError";
  /** The option that is to blame, such as `flameHeight` or `layers[1].font`, if one is. */
  readonly setting: string | undefined;

  constructor(message: string, setting?: string) {
    super(message);
    this.setting = setting;
  }
}

async function compile() {
  // Bundlers know this form, and copy the file.
  const url = new URL("./doomfire.wasm", import.meta.url);
  if (url.protocol === "file:") return WebAssembly.compile(await process.getBuiltinModule("node:fs/promises").readFile(url));
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} gave the status ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

let module: WebAssembly.Module | undefined;
let releasing: ReturnType<typeof setTimeout> | undefined;
const runner = new Runner(async () => (module ??= await compile()));

function releaseWhenIdle() {
  clearTimeout(releasing);
  releasing = setTimeout(() => runner.release(), IDLE_MS);
  releasing.unref?.();
}

/** Plain values become strings, as they would be typed. A file is put in `files`, and becomes its index. */
function encode(value: unknown, setting: string, files: Blob[]): unknown {
  if (value === undefined || setting === "signal") return undefined;
  if (value === null) return null;
  if (["string", "number", "bigint", "boolean"].includes(typeof value)) return String(value).toWellFormed();
  if (value instanceof Blob || value instanceof ArrayBuffer || ArrayBuffer.isView(value)) {
    const total = files.reduce((sum, { size }) => sum + size, "size" in value ? value.size : value.byteLength);
    if (total > LARGEST_FILE) throw new DoomfireError(`\`${setting}\`: a call's files are over the limit of ${LARGEST_FILE / 1e6} MB`, setting);
    return files.push(new Blob([value as BlobPart])) - 1;
  }
  if (setting === "from" && "version" in (value as object)) return encode(new Blob([JSON.stringify(value)]), setting, files);
  if (Array.isArray(value)) return value.map((item) => encode(item, setting, files));
  return Object.fromEntries(Object.entries(value).map(([name, member]) => [name, encode(member, name, files)]));
}

export async function call(name: string, parameters: object, signal?: AbortSignal) {
  const files: Blob[] = [];
  const json = { action: "call", name, ...(encode(parameters, name, files) as object) };
  const reply = await runner
    .exchange(await pack(json, files), signal)
    .catch((error) => Promise.reject(signal?.aborted ? error : new DoomfireError(error.message)))
    .finally(releaseWhenIdle);
  const [{ problem }, parts] = unpack<{ problem?: { message: string; summary?: string; setting?: string } }>(reply);
  if (problem) throw new DoomfireError(problem.summary ?? problem.message, problem.setting);
  // People expect a file's `buffer` to hold that file alone.
  return parts.map((part) => part.slice());
}
