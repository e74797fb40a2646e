import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  // The linter runs on TypeScript 6, which cannot parse `text.d.ts`.
  { ignores: ["**/dist", "module/text.d.ts"] },
  js.configs.recommended,
  ...typescript.configs.recommended,
  // A script wraps the element in a function of `fire`.
  { files: ["player/element/*"], languageOptions: { globals: { fire: false } } },
  // Much of a test runs in a page.
  { files: ["**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
