// Measures the studio against its targets, in Chromium. Needs Linux, Pillow, the built site, and a release build on the path.

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

import { launchChromium } from "./browsers.js";
import { PAGE_FILES, scratchFolder, startProgram, startSite } from "./studio.js";

const SCENE = "--logo logo.svg --text Sunset --backdrop large.jpg --width 480 --height 270".split(" ");

const quantile = (values, share) => Math.round(values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))]);
const spread = (times) => `${quantile(times, 0.5)} ms; 95% within ${quantile(times, 0.95)}`;
const report = (work, found, target) => console.log(`| ${work} | ${found} | ${target} |`);

using folder = scratchFolder();
folder.shell(`/usr/bin/python3 -c 'from PIL import Image; Image.open("photo.jpg").resize((4000, 3000)).save("large.jpg", quality=90)'`);
await using browser = await launchChromium();
const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });

// Each new picture is a new instance of the engine, and is painted before the next task.
await page.addInitScript(() => {
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = (module) => instantiate(module).finally(() => setTimeout(() => dispatchEvent(new Event("shown"))));
  window.next = (type) => new Promise((resolve) => addEventListener(type, resolve, { once: true }));
  window.firstShown = window.next("shown").then(Date.now);
  window.weighed = async () => {
    while (document.querySelector(".viewport").ariaBusy === "true") await new Promise((resolve) => setTimeout(resolve, 2));
  };
});

/** Types each value in turn, and returns how long each took to show, or else to be weighed. */
const change = (name, values, isWeighed = false) =>
  page.evaluate(
    async ([name, values, isWeighed]) => {
      const [input, times] = [document.querySelector(`[data-name=${name}] input[type=text]`), []];
      for (const value of values) {
        const start = performance.now();
        Object.assign(input, { value }).dispatchEvent(new Event("input"));
        await window.next("shown");
        if (isWeighed) await window.weighed();
        times.push(performance.now() - start);
      }
      return times;
    },
    [name, values, isWeighed],
  );
const values = (count, value) => Array.from({ length: count }, (_, n) => value(n));
const weighings = async () => spread(await change("wind", values(10, (n) => -n - 1), true));

async function reportChanges(where, target) {
  report(`${where}from a change of wind to the new picture`, spread(await change("wind", values(40, (n) => n + 1))), target);
  report("likewise, of the logo's size", spread(await change("size", values(40, (n) => `${20 + n / 2}%`))), target);
  report("likewise, of its place", spread(await change("at", values(40, (n) => `${30 + n}%,40%`))), target);
}

console.log("| work | measured | target |\n|---|---|---|");
const starts = [];
for (let run = 0; run < 7; run++) {
  await page.goto("about:blank");
  const start = Date.now();
  await using studio = await startProgram(folder);
  await page.goto(studio.address, { waitUntil: "commit" });
  starts.push((await page.evaluate(() => window.firstShown)) - start);
}
report("from the command to a burning picture", spread(starts), "300 ms");

await using studio = await startProgram(folder, SCENE);
await page.goto(studio.address);
await page.locator(".examples img").first().waitFor();
await reportChanges("", "50 ms");

const box = await page.locator(".handle").first().boundingBox();
await page.mouse.move(box.x + box.width / 2, box.y + box.height / 2);
await page.mouse.down();
await page.evaluate(() => {
  window.ticks = [];
  const tick = (now) => window.ticks?.push(now) && requestAnimationFrame(tick);
  requestAnimationFrame(tick);
});
await page.mouse.move(box.x - 200, box.y + 100, { steps: 120 });
const ticks = await page.evaluate(() => [window.ticks, delete window.ticks][0]);
await page.mouse.up();
report("between the screen's frames, while dragging", spread(ticks.slice(1).map((now, n) => now - ticks[n])), "no stutter");
report("from a change to its weight as a GIF", await weighings(), "250 ms");

const devtools = await page.context().newCDPSession(page);
async function memory() {
  await devtools.send("HeapProfiler.collectGarbage");
  const { usedSize, backingStorageSize } = await devtools.send("Runtime.getHeapUsage");
  const [, resident] = readFileSync(`/proc/${studio.pid}/status`, "utf8").match(/VmRSS:\s*(\d+)/);
  return [resident * 1024, usedSize + backingStorageSize].map((bytes) => (bytes / 1e6).toFixed(1));
}
const levels = [await memory()];
for (let round = 0; round < 4; round++) {
  await change("size", values(250, (n) => `${10 + n / 10 + round / 100}%`));
  levels.push(await memory());
}
for (const [side, name] of ["program", "page"].entries()) {
  report(`the ${name}'s memory, at each 250 of a thousand changes`, `${levels.map((level) => level[side]).join(", ")} MB`, "level");
}

const files = await Promise.all(PAGE_FILES.map(async (path) => gzipSync(await (await fetch(studio.address + path)).bytes())));
report("the page, gzipped", `${(Buffer.concat(files).length / 1000).toFixed(1)} kB`, "80 kB");

await page.goto("about:blank");
await using site = await startSite(folder);
const visited = Date.now();
await page.goto(site.address, { waitUntil: "commit" });
report("the site: from a first visit to a burning picture, on loopback", `${(await page.evaluate(() => window.firstShown)) - visited} ms`, "");

await using linked = await startSite(folder, SCENE);
await page.goto(linked.address);
for (const name of linked.lacks) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.getByRole("button", { name: `Add ${name}` }).click()]);
  await chooser.setFiles(folder.path(name));
  await page.getByRole("button", { name: `Add ${name}` }).waitFor({ state: "detached" });
}
await page.evaluate(() => window.weighed());
await reportChanges("the site: ", "100 ms");
report("the site: from a change to its weight as a GIF", await weighings(), "");
