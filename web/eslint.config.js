import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  { ignores: ["**/dist"] },
  js.configs.recommended,
  ...typescript.configs.recommended,
  // A script wraps the element in a function of `fire`.
  { files: ["player/element/*"], languageOptions: { globals: { fire: false } } },
  // Much of a test runs in a page.
  { files: ["**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
