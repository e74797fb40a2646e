// How esbuild builds the studio's page, for the program and for the static site.

import { join } from "node:path";

export const WEB = join(import.meta.dirname, "..");

export const PAGE = {
  absWorkingDir: WEB,
  entryPoints: [
    { in: "src/main.tsx", out: "studio.min" },
    { in: "src/style/index.css", out: "studio.min" },
    { in: "src/index.html", out: "index" },
    { in: "src/icon.svg", out: "icon" },
  ],
  loader: { ".html": "copy", ".svg": "copy" },
  banner: { js: "// Built from web/src. Includes Preact and its signals (MIT) and idb-keyval (Apache-2.0)." },
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2024",
};
