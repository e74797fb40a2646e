/** The script's own fire. doomfire wraps the bundle in a function that takes it. */
declare const fire: import("./engine.js").Fire;
