// A worker, in Node.js or in a browser.

import type { Bytes } from "./message.ts";
// As text it needs no file of its own, which a bundler might lose and a CDN's origin could not start.
import source from "./worker.js" with { type: "text" };

/** After a failure, the worker is of no more use. */
export type Outcome = { reply: Bytes } | { failure: string };

export interface Thread {
  /** Takes the message's buffer away. */
  post(data: { module: WebAssembly.Module; message: Bytes }): void;
  end(): void;
}

/** Unlike an import, this goes unnoticed by bundlers for the browser. */
const node = globalThis.process?.getBuiltinModule?.("node:worker_threads");

export const startThread = (report: (outcome: Outcome) => void): Thread => (node ? inNode(node, report) : inBrowser(report));

function inNode({ Worker }: NonNullable<typeof node>, report: (outcome: Outcome) => void): Thread {
  // The program's own options, such as its preloads, are not for this thread.
  const worker = new Worker(source, { eval: true, execArgv: [], env: {} });
  worker.on("error", (error) => report({ failure: `the worker failed: ${error}` }));
  worker.on("message", (outcome) => {
    // Only a busy worker keeps the program from ending.
    worker.unref();
    report(outcome);
  });
  return {
    post(data) {
      worker.ref();
      worker.postMessage(data, [data.message.buffer]);
    },
    end: () => void worker.removeAllListeners("message").terminate(),
  };
}

let sourceUrl: string | undefined;

function inBrowser(report: (outcome: Outcome) => void): Thread {
  const worker = new Worker((sourceUrl ??= URL.createObjectURL(new Blob([source], { type: "text/javascript" }))));
  worker.onerror = () => report({ failure: "the worker could not start; a Content-Security-Policy must allow `worker-src blob:`" });
  worker.onmessage = ({ data }) => report(data);
  return {
    post: (data) => worker.postMessage(data, [data.message.buffer]),
    end() {
      worker.onmessage = null;
      worker.terminate();
    },
  };
}
