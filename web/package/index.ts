// The npm package. It only carries calls to the module; `src/studio/package/` gives them their meaning.

import { call } from "./call.ts";
import type { FileData, Format, FrameFormat, Layer, LayerSettings, Settings } from "./settings.js";

export { DoomfireError } from "./call.ts";
export type * from "./settings.js";

export interface Cancellable {
  /** Ends the work at once. The call then rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
}

/** The flags of `doomfire render`, in camel case. A layer's setting that is given here is for every layer. */
export interface Options extends Settings, LayerSettings, Cancellable {
  /** Logos, masks and words, each with settings of its own. They follow any `logo`, `mask` and `text`. */
  layers?: readonly Layer[] | undefined;
  /** A file that doomfire wrote, or its recipe, to start from. `null` takes any of its settings back to the default. */
  from?: FileData | Recipe | undefined;
  /** Fit the file in this many bytes, or in a size such as `"256KB"`. */
  maxSize?: number | string | null | undefined;
  /** What a script's fire, or a sheet's animation and class, is called. By default: fire. */
  name?: string | undefined;
}

export interface SheetOptions extends Options {
  /** Frames in each row. By default the sheet is near square. */
  columns?: number | undefined;
  /** Pixels round each frame. By default: 1. */
  padding?: number | undefined;
}

/** The atlas and the CSS expect the PNG beside them, named after the option `name`. */
export interface Sheet {
  png: Uint8Array<ArrayBuffer>;
  /** JSON for Phaser and PixiJS. */
  atlas: string;
  /** A class that plays the sheet. */
  css: string;
}

/** What a file says about itself, as `doomfire info --json` prints it. */
export interface Recipe {
  /** That of the recipe's own format, which decides what else it has. */
  version: number;
  [member: string]: unknown;
}

const decode = (bytes?: Uint8Array) => new TextDecoder().decode(bytes);

/** The whole animation. By default its format is the destination's, or else the plainest that can hold it. */
export async function render(options: Options = {}, format?: Format): Promise<Uint8Array<ArrayBuffer>> {
  const [file] = await call("render", { options, format }, options?.signal);
  return file!;
}

/** One frame, counted from 0. By default it is the one that shows the fire best, as a PNG. */
export async function renderFrame(options: Options = {}, number?: number | bigint, format?: FrameFormat): Promise<Uint8Array<ArrayBuffer>> {
  const [file] = await call("renderFrame", { options, number, format }, options?.signal);
  return file!;
}

/** A sprite sheet, with its companions. */
export async function renderSheet(options: SheetOptions = {}): Promise<Sheet> {
  const [png, atlas, css] = await call("renderSheet", { options }, options?.signal);
  return { png: png!, atlas: decode(atlas), css: decode(css) };
}

/** The recipe in a file that doomfire wrote. */
export async function readRecipe(file: FileData, options?: Cancellable): Promise<Recipe> {
  const [json] = await call("readRecipe", { file }, options?.signal);
  return JSON.parse(decode(json));
}
