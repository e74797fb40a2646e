// The messages of `Studio::exchange`, in src/studio/.

/** Values as people type them, by the names of their controls. */
export type Values = Record<string, string>;

export interface Layer {
  kind: "text" | "logo" | "mask";
  /** Its words, or its file's name. */
  source: string;
  settings: Values;
}

export interface Draft {
  from: string | null;
  settings: Values;
  layers: Layer[];
  output: Values;
  /** The digest of each file, by its name. It is `null` for one that a link lacks. */
  files: Record<string, string | null>;
}

/** The number of some bytes that are attached to a reply. */
export type Part = number;

/** A whole draft to take, and the digest and bytes of each file that comes with it. */
export interface Opening {
  draft: Draft;
  files: [digest: string, Part][];
}

export type Choice = [value: string, label: string];

export type Widget =
  | { widget: "switch" }
  | { widget: "font"; installed: boolean }
  | { widget: "slider"; least: number; most: number; unit: string }
  | { widget: "menu"; choices: Choice[] }
  | { widget: "color"; choices: Choice[] }
  | { widget: "file"; choices: Choice[] }
  | { widget: "field"; examples: string[] }
  | { widget: "palette"; presets: [name: string, colors: string[]][] };

export type Control = Widget & {
  name: string;
  label: string;
  help: string;
  default: string;
  rare: boolean;
  /** The kinds of layer, or the formats, that it is for. Empty if it is for all. */
  only: string[];
  /** The controls that go back to their defaults when this one is set. */
  clears: string[];
};

export interface Catalog extends Record<"first" | "content" | "layer" | "export" | "file", Control[]> {
  sections: { title: string; controls: Control[] }[];
}

/** In the picture's pixels. */
export type Area = Record<"left" | "top" | "width" | "height", number>;

export interface Picture {
  /** The recipe, for the player's engine. */
  packed: Part;
  width: number;
  height: number;
  frames: number;
  fps: number;
  seed: string;
  /** A frame in which the fire is fully grown. */
  still: number;
  areas: Area[];
  /** What each setting came to. */
  decided: Values;
  /** The palette, from cold to hot. */
  colors: string[];
}

export type Shell = "posix" | "powershell";

export interface View {
  picture: Picture;
  command: Record<Shell, string>;
  /** The draft as what follows an address's `#`, and the files that this cannot carry. */
  link: { fragment: string; lacks: string[] };
  /** The files that the command reads. */
  inputs: string[];
  /** The HTML that plays a script. */
  snippet: string | null;
  name: string;
  format: string;
  /** Why no file can be made of this picture. */
  obstacle: Problem | null;
}

export interface Size {
  bytes: number;
  size: string;
}

export interface Weight extends Size {
  budget: Size | null;
  /** What the budget has changed, in words. */
  changes: string[];
  /** The picture, if the budget has changed it. */
  fitted: Picture | null;
}

export interface Problem {
  message: string;
  /** The message after the name of its control. */
  summary?: string | null;
  setting?: string | null;
  layer?: number | null;
  /** The digest of a file to attach to the same request. */
  missing?: string | null;
  /** The names of the files that a link could not bring. */
  lacking?: string[];
  /** The command that would work, if only the native program can do it. */
  command?: Record<Shell, string> | null;
  isCancelled?: boolean;
}

/** What a file is added as: a setting, or the file of this name that a link lacks. With neither, it is whatever it seems to be. */
export interface Purpose {
  setting?: string;
  replaces?: string;
}

/** What each action takes, and what it gives. */
export interface Actions {
  start: [object, { catalog: Catalog; engine: Part; opening: Opening }];
  examples: [object, { examples: { title: string; still: Part; opening: Opening }[] }];
  fonts: [object, { fonts: string[] }];
  add: [{ draft: Draft; name: string; layer?: number } & Purpose, Opening & { layer: number | null }];
  open: [{ fragment: string }, { draft: Draft }];
  view: [{ draft: Draft }, View];
  weigh: [{ draft: Draft }, Weight];
  download: [{ draft: Draft }, { files: [name: string, Part][] }];
}
