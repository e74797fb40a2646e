// The npm package in a page. Needs Chromium, and the built package.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { after, test } from "node:test";

import { build, createServer } from "vite";

import { launchChromium } from "./browsers.js";
import { serve } from "./host.js";
import { install } from "./installed.js";
import { scratchFolder } from "./studio.js";

const OPTIONS = { text: "Hi", width: 96, frames: 6 };

const [folder, browser] = [scratchFolder(), await launchChromium()];
after(() => browser.close().then(folder[Symbol.dispose]));
const expected = await (await install(folder)).render(OPTIONS);
const vite = { root: folder.path(), base: "./", configFile: false, logLevel: "silent" };

function writePage(specifier) {
  const script = `import { render } from "${specifier}";
    render(${JSON.stringify(OPTIONS)}).then((gif) => gif.toBase64(), String).then((text) => (document.body.textContent = text));`;
  writeFileSync(folder.path("index.html"), `<!doctype html><script type="module">${script}</script>`);
}

async function assertRenders(address) {
  await using page = await browser.newPage();
  await page.goto(address);
  assert.equal(await page.locator("body", { hasText: /./ }).textContent({ timeout: 60_000 }), expected.toBase64());
}

test("without a bundler", async () => {
  writePage("./node_modules/doomfire/dist/index.js");
  await using host = await serve(folder.path());
  await assertRenders(host.address);
});

test("built by Vite, with no configuration and no warning", async () => {
  writePage("doomfire");
  await build({ ...vite, build: { rolldownOptions: { onwarn: assert.fail } } });
  await using host = await serve(folder.path("dist"));
  await assertRenders(host.address);
});

test("in Vite's development server", async (t) => {
  writePage("doomfire");
  const server = await createServer({ ...vite, server: { host: "127.0.0.1", port: 0 } });
  t.after(() => server.close());
  await assertRenders((await server.listen()).resolvedUrls.local[0]);
});
