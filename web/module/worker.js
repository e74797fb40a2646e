// Runs the module, off the main thread. `runner.ts` starts this from its text, so it imports nothing.

const OUT_OF_MEMORY = "this needs more memory than WebAssembly can have here; make it smaller, or use the doomfire program";

const port = /** @type {MessagePort} */ (globalThis.process?.getBuiltinModule("node:worker_threads").parentPort ?? globalThis);

/** @type {{ memory: WebAssembly.Memory, exchange(length: number): void }} */
let wasm;
/** @type {Uint8Array} */
let request;
/** @type {string | undefined} */
let panic;

/** Addresses past 2 GB arrive as negative numbers. @param {number} start @param {number} length */
const bytesAt = (start, length) => new Uint8Array(wasm.memory.buffer, start >>> 0, length >>> 0);

/** @type {Record<string, (start: number, length: number) => void>} What `src/lib.rs` imports. */
const host = {
  read_message(start) {
    bytesAt(start, request.length).set(request);
  },
  take_reply(start, length) {
    const reply = bytesAt(start, length).slice();
    port.postMessage({ reply }, [reply.buffer]);
  },
  take_panic(start, length) {
    panic = new TextDecoder().decode(bytesAt(start, length));
  },
};

port.onmessage = (/** @type {MessageEvent<{ module: WebAssembly.Module, message: Uint8Array }>} */ { data }) => {
  try {
    wasm ??= /** @type {typeof wasm} */ (new WebAssembly.Instance(data.module, { host }).exports);
    request = data.message;
    wasm.exchange(request.length);
  } catch (error) {
    // Rust traps without a panic when it gets no memory, and panics when it wants over 2 GB at once.
    const isOutOfMemory = panic ? panic === "capacity overflow" : /unreachable|out of memory/i.test(String(error));
    port.postMessage({ failure: isOutOfMemory ? OUT_OF_MEMORY : `doomfire failed: ${panic ?? error}` });
  }
};
