// Run from the project's top level, which is what the paths are relative to.

import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target", "web", "**/*.min.js"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { files: ["src/**"], languageOptions: { sourceType: "script" } },
  {
    files: ["tests/**", "benches/**"],
    // Much of a check runs in a page, beside what `pixels.js` and the game engines define.
    languageOptions: { globals: { ...globals.node, decode: false, hashOf: false, game: false, PIXI: false } },
  },
];
