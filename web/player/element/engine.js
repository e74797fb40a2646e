// The WebAssembly engine, which makes every pixel and decides which frame comes next.

/**
 * @typedef {object} Fire What one script brings.
 * @property {string} name
 * @property {number} width
 * @property {number} height
 * @property {number} [narrowest] The least width that `fill` can give it. Scripts from 0.2.0 lack this.
 * @property {boolean} [hasEnd] Whether it comes to a last frame, and so should be seen from its first.
 * @property {number} fps
 * @property {string} seed
 * @property {number} still A frame in which it is burning.
 * @property {string} module The engine, deflated and in base64.
 * @property {string} packed The recipe, likewise.
 * @property {Promise<[WebAssembly.Module, Uint8Array]>} [loaded] Those two, ready to use.
 */

/**
 * @typedef {Record<"create" | "packed" | "advance" | "draw" | "columns" | "rows" | "scale" | "width",
 *   (...numbers: number[]) => number> & {
 *   memory: WebAssembly.Memory,
 *   frame(engine: number): bigint,
 *   open(engine: number, frame: bigint, seed: bigint, width: number, ...flags: number[]): void,
 * }} Exports The functions of `web/player/src/lib.rs`.
 */

/** @typedef {Awaited<ReturnType<typeof startEngine>>} Engine */

/** @param {string} base64 */
const inflate = async (base64) => {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  // A Blob would take the bytes to another process and back.
  const stream = new Response(bytes).body?.pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
};

/**
 * Makes an instance for one element, so that its memory is freed with it.
 * @param {Fire} fire
 */
export const startEngine = async (fire) => {
  fire.loaded ??= Promise.all([inflate(fire.module).then(WebAssembly.compile), inflate(fire.packed)]);
  const [module, packed] = await fire.loaded;
  const wasm = /** @type {Exports} */ ((await WebAssembly.instantiate(module)).exports);
  const pointer = wasm.create(packed.length);
  new Uint8Array(wasm.memory.buffer).set(packed, wasm.packed(pointer));
  return { wasm, pointer };
};

/**
 * Puts the engine's present frame on a canvas of its size.
 * @param {Engine} engine
 * @param {HTMLCanvasElement} canvas
 */
export const draw = ({ wasm, pointer }, canvas) => {
  // Drawing comes first, as it could grow the memory and so replace its buffer.
  const start = wasm.draw(pointer);
  const rgba = new Uint8ClampedArray(wasm.memory.buffer, start, 4 * canvas.width * canvas.height);
  canvas.getContext("2d")?.putImageData(new ImageData(rgba, canvas.width), 0, 0);
};
