// Prints the player's rows of docs/performance.md. Needs what the browser checks do.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { openSite } from "./site.js";

const site = await openSite();
const BANNER = "--width 1440 --height 200 --scale 2 --seamless --transparent=soft";
const FRAMES = 500;

/** Runs in the page, with a clock of its own so that frames follow one another at once. */
async function measure(frames) {
  let callback;
  window.requestAnimationFrame = (own) => (callback = own);
  window.cancelAnimationFrame = () => {};
  const [script, fire] = [await (await fetch("fire.js")).text(), document.querySelector("doom-fire")];
  const loaded = performance.now();
  (0, eval)(script);
  await new Promise((done) => new MutationObserver(done).observe(fire.shadowRoot, { childList: true }));
  const first = performance.now() - loaded;
  while (!callback) await new Promise((done) => setTimeout(done, 20));
  const start = performance.now();
  for (let n = 0; n <= frames; n++) callback(1000 + (n * 1000.01) / 27);
  return [first, (performance.now() - start) / frames];
}

console.log("| fire | script, gzipped | loaded to first frame | a frame |\n|---|--:|--:|--:|");
for (const options of ["", "--text 'GAME OVER'", "--logo logo.svg"]) {
  site.shell(`doomfire render ${BANNER} ${options} -o fire.js`);
  const runs = [];
  for (let run = 0; run < 7; run++) {
    const page = await site.visit("<doom-fire></doom-fire>", { viewport: { width: 1500, height: 300 } });
    runs.push(await page.evaluate(measure, FRAMES));
    await page.close();
  }
  const [first, frame] = [0, 1].map((n) => runs.map((run) => run[n]).sort((a, b) => a - b)[3]);
  const kilobytes = gzipSync(readFileSync(join(site.folder, "fire.js"))).length / 1000;
  console.log(`| ${options ? `\`${options}\`` : "a floor"} | ${kilobytes.toFixed(1)} kB | ${first.toFixed(0)} ms | ${frame.toFixed(2)} ms |`);
}
await site.close();
