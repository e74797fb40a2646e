// `#transport` in the static site: messages go to the module, in workers. `program.ts` says what each export does.

import { Runner } from "../../module/runner.ts";
import type * as Transport from "./program.ts";

/** The deflated module. The build defines this, as not every host tells a length. */
declare const MODULE: { path: string; length: number };

/** A new worker must decode the files again, so a weighing that nobody wants has this long to end by itself. */
const GRACE_MS = 400;

let module: WebAssembly.Module;

/** Whole files are made by a worker of their own, so that the picture never waits for one. */
const [forPictures, forFiles] = [new Runner(async () => module), new Runner(async () => module)];
let weighing: AbortController | undefined;

export const IS_PUBLIC = true;

export const load: typeof Transport.load = async (report) => {
  report(0);
  const response = await fetch(MODULE.path);
  if (!response.ok) throw new Error(`${MODULE.path} gave the status ${response.status}`);
  let loaded = 0;
  const counter = new TransformStream<Uint8Array>({
    transform(chunk, onwards) {
      report((loaded += chunk.length) / MODULE.length);
      onwards.enqueue(chunk);
    },
  });
  const bytes = response.body!.pipeThrough(counter).pipeThrough(new DecompressionStream("deflate"));
  module = await WebAssembly.compileStreaming(new Response(bytes, { headers: { "content-type": "application/wasm" } }));
};

function cancelWeighing() {
  const unwanted = weighing;
  weighing = undefined;
  if (unwanted) setTimeout(() => unwanted.abort({ message: "cancelled", isCancelled: true }), GRACE_MS);
}

export const send: typeof Transport.send = (message, action) => {
  if (action === "view" || action === "weigh") cancelWeighing();
  if (action === "weigh") return forFiles.exchange(message, (weighing = new AbortController()).signal);
  return (action === "download" || action === "examples" ? forFiles : forPictures).exchange(message);
};

export const watch: typeof Transport.watch = () => {};
