// Gives messages to the module, one at a time.

import type { Bytes } from "./message.ts";
import { startThread, type Outcome, type Thread } from "./thread.ts";

/** WebAssembly cannot be interrupted, nor go on after a trap. For both, the worker is replaced. */
export class Runner {
  #thread: Thread | undefined;
  /** Settles once every message so far is done with. */
  #queue: Promise<unknown> = Promise.resolve();
  #report: ((outcome: Outcome) => void) | undefined;
  #load: () => Promise<WebAssembly.Module>;

  constructor(load: () => Promise<WebAssembly.Module>) {
    this.#load = load;
  }

  /** Takes the message's buffer away. Rejects with the signal's reason as soon as that aborts. */
  exchange(message: Bytes, signal?: AbortSignal) {
    signal?.throwIfAborted();
    const { promise, resolve, reject } = Promise.withResolvers<Bytes>();
    let isRunning = false;
    const abort = () => {
      reject(signal?.reason);
      if (isRunning) this.#report?.({ failure: "cancelled" });
    };
    const run = async () => {
      const module = await this.#load();
      signal?.throwIfAborted();
      isRunning = true;
      return this.#run(module, message);
    };
    signal?.addEventListener("abort", abort);
    this.#queue = this.#queue
      .then(run)
      .finally(() => signal?.removeEventListener("abort", abort))
      .then(resolve, reject);
    return promise;
  }

  /** Frees the worker's memory, which never shrinks, once it has done what it was given. */
  release() {
    this.#queue = this.#queue.then(() => this.#end());
  }

  async #run(module: WebAssembly.Module, message: Bytes) {
    const outcome = await new Promise<Outcome>((report) => {
      this.#report = report;
      this.#thread ??= startThread((outcome) => this.#report?.(outcome));
      this.#thread.post({ module, message });
    });
    if ("reply" in outcome) return outcome.reply;
    this.#end();
    throw new Error(outcome.failure);
  }

  #end() {
    this.#thread?.end();
    this.#thread = undefined;
  }
}
