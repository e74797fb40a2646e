// The npm package in Node.js, against the native program. Needs the built package, and `doomfire` on the path.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { hash } from "node:crypto";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";

import { install } from "./installed.js";
import { projectPath, scratchFolder } from "./studio.js";

const folder = scratchFolder();
after(folder[Symbol.dispose]);
const { DoomfireError, readRecipe, render, renderFrame, renderSheet } = await install(folder);

copyFileSync("/usr/share/fonts/truetype/dejavu/DejaVuSerif-Bold.ttf", folder.path("serif.ttf"));
writeFileSync(folder.path("warm.hex"), "100820\r\nc83c14\r\nfffae0\r\n");
const read = (name) => readFileSync(folder.path(name));
const doomfire = (...words) => execFileSync("doomfire", words, { cwd: folder.path(), stdio: "pipe" }).toString();
const SMALL = { width: 64, height: 48, frames: 6 };

const isFile = (value) => /^\w+\.[a-z]{3,4}$/.test(value);

/** Options name their files here. This reads them, for the package. */
const withBytes = (options) =>
  Object.fromEntries(Object.entries(options).map(([name, value]) => [name, name === "layers" ? value.map(withBytes) : isFile(value) ? read(value) : value]));

const asFlags = ({ layers = [], ...options }) =>
  [options, ...layers].flatMap(Object.entries).map(([name, value]) => `--${name.replace(/[A-Z]/g, "-$&").toLowerCase()}=${value}`);

function assertSame(bytes, name, ...command) {
  doomfire(...command, "-o", name);
  assert.ok(read(name).equals(bytes), `${name} differs from: doomfire ${command.join(" ")}`);
}

const LAYERS = [
  { text: "HOT" },
  { text: "Ærø\nשלום", textColor: "gold", outline: "none" },
  { text: "Hi", font: "serif.ttf", at: "top", size: "30%" },
  { logo: "logo.svg" },
  { logo: "logo.png", at: "30%,60%", size: "40%", blocky: true },
  { mask: "logo.png", invertMask: true },
];

/** One of each list, or none, goes into a fire. */
const CHOICES = [
  [{ seed: 7 }, { seed: 2n ** 64n - 1n }],
  [{ scale: 2 }, { scale: 3 }],
  [{ seamless: true }, { extinguish: true }, { warmup: 40 }],
  [{ wind: -60 }, { wind: 35 }, { style: "psx" }],
  [{ flameHeight: "45%" }, { flameHeight: 20 }],
  [{ fps: 12.5 }, { speed: 2 }, { plays: 3 }],
  [{ palette: "blue" }, { palette: ["black", "oklch(0.6 0.2 30)", "gold"] }, { palette: "warm.hex" }, { colors: 9 }],
  [{ transparent: true }, { background: "navy" }, { backdrop: "photo.jpg" }, { backdrop: "logo.svg" }],
  [{ fuel: "floor" }, { fuel: "flame" }, { fuel: "border" }, { fuel: "ring" }, { fuel: "logo.png" }],
];

test("a seeded sweep of options has the native bytes", async () => {
  let rolls = 0;
  const roll = (sides) => hash("sha256", String(rolls++), "buffer").readUInt32LE() % sides;
  for (let round = 0; round < 60; round++) {
    const size = { width: 80 + roll(90), height: 70 + roll(50), frames: 8 + roll(16) };
    const layers = Array.from({ length: roll(3) }, () => LAYERS[roll(LAYERS.length)]);
    const options = Object.assign(size, { layers }, ...CHOICES.map((choices) => choices[roll(choices.length + 2)]));
    const format = ["gif", "apng", "webp", "js", "html"][round % 5];
    assertSame(await render(withBytes(options), format), `fire.${format}`, "render", ...asFlags(options));
  }
});

test("so have a destination, a budget, a title screen and a moving logo", async () => {
  writeFileSync(folder.path("moving.gif"), await render({ ...SMALL, fuel: "flame", transparent: true }));
  for (const options of [{ text: "HOT", for: "slack" }, { frames: 40, maxSize: "60KB" }, { text: "END", rise: true, width: 96 }, { logo: "moving.gif", frames: 12 }]) {
    assertSame(await render(withBytes(options)), "fire.gif", "render", ...asFlags(options));
  }
});

test("so have single frames, and a sheet with its companions", async () => {
  const options = { ...SMALL, logo: "logo.svg" };
  assertSame(await renderFrame(withBytes(options)), "still.png", "frame", ...asFlags(options));
  assertSame(await renderFrame(withBytes(options), 10n ** 10n, "webp"), "still.webp", "frame", "10000000000", ...asFlags(options));
  const { png, atlas, css } = await renderSheet({ ...SMALL, name: "torch", columns: 2 });
  assertSame(png, "torch.png", "render", ...asFlags(SMALL), "--format=sheet", "--columns=2", "--atlas=torch.json", "--css=torch.css");
  assert.deepEqual([atlas, css], [String(read("torch.json")), String(read("torch.css"))]);
});

test("a file's recipe is read, and either can be started from", async () => {
  doomfire("render", ...asFlags({ ...SMALL, wind: 30, logo: "logo.svg" }), "-o", "hero.webp");
  const recipe = await readRecipe(new Blob([read("hero.webp")]));
  assert.deepEqual(recipe, JSON.parse(doomfire("info", "--json", "hero.webp")));
  for (const from of [recipe, read("hero.webp")]) {
    assert.ok(read("hero.webp").equals(await render({ from }, "webp")));
    assertSame(await render({ from, wind: null, palette: "blue" }), "fire.gif", "render", "--from=hero.webp", "--unset=wind", "--palette=blue");
  }
});

test("bytes are taken in any form, are left as they were, and come back in a buffer of their own", async () => {
  const logo = new Uint8Array([0, ...read("logo.png")]).subarray(1);
  const forms = [logo, logo.slice().buffer, new Blob([logo]), new DataView(logo.buffer, 1)];
  const files = await Promise.all(forms.map((logo) => render({ ...SMALL, logo })));
  for (const file of files) assert.deepEqual(new Uint8Array(file.buffer), files[0]);
  assert.ok(read("logo.png").equals(logo));
});

test("an error names its option, and the next call works", async () => {
  const good = await render(SMALL);
  for (const [options, setting, message, format] of [
    [{ wind: 900 }, "wind", /^`wind`: expected .* -100 to 100/],
    [{ flameHeight: "tall" }, "flameHeight", /^`flameHeight`: expected/],
    [{ width: 16385 }, "width", /16384/],
    [{ width: 16384, height: 16384, frames: 100_000 }, "frames", /pixels/],
    [{ flame_height: 3 }, undefined, /did you mean `flameHeight`/],
    [{ logo: "logo.png" }, "logo", /expected a file’s bytes/],
    [{ logo: read("logo.png").subarray(0, 60) }, "logo", /^`logo`: /],
    [{ logo: new Uint8Array(128e6 + 1) }, "logo", /limit of 128 MB/],
    [{ layers: [{ text: "A" }, { text: "B", font: read("logo.png") }] }, "layers[1].font", /font/],
    [{ text: "A", font: "Inter" }, "font", /installed fonts/],
    [{ from: read("logo.png") }, "from", /recipe/],
    [{ maxSize: 1, frames: 2 }, "maxSize", /^`maxSize`: /],
    [{ background: "soft" }, "format", /GIF/, "gif"],
    [{}, "format", /needs ffmpeg/, "mp4"],
  ]) {
    await assert.rejects(render(options, format), { constructor: DoomfireError, setting, message });
    assert.deepEqual(await render(SMALL), good);
  }
});

test("a call is cancelled while it runs or waits, and others are not", async () => {
  const [good, running, waiting] = [await render(SMALL), new AbortController(), new AbortController()];
  const endless = { width: 4000, height: 120, frames: 100_000 };
  const [first, second, third] = [render({ ...endless, signal: running.signal }), render({ ...endless, signal: waiting.signal }), render(SMALL)];
  setTimeout(() => waiting.abort(), 100);
  await assert.rejects(second, { name: "AbortError" });
  running.abort();
  await assert.rejects(first, { name: "AbortError" });
  assert.deepEqual(await third, good);
  await assert.rejects(render({ signal: running.signal }), { name: "AbortError" });
});

test("running out of memory is an error like any other, and an idle worker lets the program end", () => {
  const script = `import { render } from "doomfire";
    await render({ width: 16384, height: 16384, scale: 1, frames: 1 }).catch((error) => console.log(String(error)));
    console.log((await render({ frames: 1 })).length > 0);`;
  const printed = execFileSync(process.execPath, ["--wasm-max-mem-pages=1000", "--input-type=module", "--eval", script], { cwd: folder.path() });
  assert.match(String(printed), /^DoomfireError: this needs more memory .*\ntrue\n$/);
});

test("the README's examples run, and have the right types", () => {
  const examples = readFileSync(projectPath("web/package/README.md"), "utf8").matchAll(/```js\n(.*?)```/gs);
  writeFileSync(folder.path("good.ts"), [...examples].map(([, code]) => code).join(""));
  execFileSync(process.execPath, ["good.ts"], { cwd: folder.path() });
  const mistakes = ['{ widht: 3 }', '{ style: "wild" }', '{ logo: "logo.png" }', '{ layers: [{ logo: new Blob(), font: new Blob() }] }', '{}, "mp4"'];
  writeFileSync(folder.path("bad.ts"), `import { render } from "doomfire";\n${mistakes.map((it) => `render(${it});\n`).join("")}`);
  const modules = projectPath("web/node_modules");
  const tsc = `node '${modules}/typescript-7/bin/tsc' --noEmit --strict --module nodenext --typeRoots '${modules}/@types' --types node good.ts bad.ts || true`;
  assert.deepEqual(folder.shell(tsc).match(/^\S+?(?=[,:])/gm), mistakes.map((_, at) => `bad.ts(${at + 2}`));
});

test("it has the program's version, no dependencies and no scripts", () => {
  const { version, dependencies, scripts } = JSON.parse(read("node_modules/doomfire/package.json"));
  assert.deepEqual([`doomfire ${version}\n`, dependencies, scripts], [doomfire("--version"), undefined, undefined]);
});
