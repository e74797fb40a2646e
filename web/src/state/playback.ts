// Plays the picture with the engine that scripts carry, so its pixels are the file's.

import { batch, signal } from "@preact/signals";

import type { Bytes } from "../../module/message.ts";
import { draw, startEngine, type Engine, type Fire } from "../../player/element/engine.js";
import type { Attached } from "../client.ts";
import type { Picture } from "../protocol.ts";
import { stored } from "./stored.ts";

/** After a delay, at most this many frames are skipped to catch up. */
const MOST_SKIPPED = 3;

export const picture = signal<Picture>();
export const frame = signal(0);
export const isPlaying = stored("playing", !matchMedia("(prefers-reduced-motion: reduce)").matches);

/** The picture, at its true size. */
export const canvas = Object.assign(document.createElement("canvas"), { role: "img", ariaLabel: "The fire" });
/** The engine's drawing, which may have one pixel for each cell. */
const cells = document.createElement("canvas");

let module: Promise<WebAssembly.Module>;
let engine: Engine | undefined;
let latest: Picture | undefined;

export function loadEngine(deflated: Bytes) {
  const stream = new Response(deflated).body!.pipeThrough(new DecompressionStream("deflate"));
  module = new Response(stream).arrayBuffer().then(WebAssembly.compile);
}

/** Takes the place of the last picture, at the same frame unless their lengths differ. */
export async function show(next: Picture, reply: Attached) {
  latest = next;
  const started = await startEngine({ loaded: Promise.all([module, reply.part(next.packed)]) } as unknown as Fire);
  if (latest !== next) return;
  const start = next.frames === picture.value?.frames ? frame.value : next.still;
  batch(() => {
    [engine, picture.value] = [started, next];
    seek(start);
  });
}

export function seek(number: number) {
  if (!engine || !picture.value) return;
  engine.wasm.open(engine.pointer, BigInt(number), BigInt(picture.value.seed), 0);
  frame.value = number;
  paint(engine, picture.value);
}

function resize(canvas: HTMLCanvasElement, width: number, height: number) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}

function paint(engine: Engine, { width, height }: Picture) {
  const { wasm, pointer } = engine;
  resize(cells, wasm.columns(pointer), wasm.rows(pointer));
  draw(engine, cells);
  resize(canvas, width, height);
  const [scale, context] = [wasm.scale(pointer), canvas.getContext("2d")!];
  context.imageSmoothingEnabled = false;
  context.globalCompositeOperation = "copy";
  // Cells that do not fit are cut at the top and on the right.
  context.drawImage(cells, 0, height - cells.height * scale, cells.width * scale, cells.height * scale);
}

function advance(engine: Engine, picture: Picture, steps: number) {
  if (frame.value + steps >= picture.frames) return seek((frame.value + steps) % picture.frames);
  for (let step = 0; step < steps; step++) engine.wasm.advance(engine.pointer, 1);
  frame.value += steps;
  paint(engine, picture);
}

let owed = 0;
let before = 0;

function tick(now: number) {
  requestAnimationFrame(tick);
  if (engine && picture.value && isPlaying.value) {
    owed += ((now - before) * picture.value.fps) / 1000;
    if (owed >= 1) advance(engine, picture.value, Math.min(Math.floor(owed), 1 + MOST_SKIPPED));
    owed %= 1;
  }
  before = now;
}

requestAnimationFrame(tick);
