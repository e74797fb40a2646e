// The studio's page, as a test drives it.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";

import { watchDownloads } from "./browsers.js";
import { scratchFolder } from "./studio.js";

/** Starts a studio on some options, after running `prepare` in its folder. It ends with the test. */
export async function openStudio(test, browser, start, { options, prepare = "" } = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  const folder = scratchFolder();
  folder.shell(prepare);
  const studio = await start(folder, options);
  const nextDownloads = watchDownloads(page);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  page.setDefaultTimeout(60_000);
  test.after(async () => {
    await page.close();
    await studio.stop();
    folder[Symbol.dispose]();
    assert.deepEqual(errors, []);
  });

  const control = (label) => page.getByLabel(label, { exact: true });
  const button = (name) => page.getByRole("button", { name, exact: true });
  const settle = () => page.locator(".viewport[aria-busy=false]").waitFor();
  const command = async () => (await settle(), page.locator("[data-name=command]").textContent());
  const alert = () => page.getByRole("alert").textContent();

  /** Clicks, and returns the name and bytes of each file that the browser then saves. */
  async function downloads(locator, count = 1) {
    await locator.click();
    return nextDownloads(count);
  }

  /** Drops or pastes a file from the folder, and waits for the command or the alert to change. */
  async function give(name, how = "drop") {
    const bytes = readFileSync(folder.path(name)).toBase64();
    const outcome = async () => (await command()) + (await alert());
    const before = await outcome();
    await page.evaluate(
      ([name, bytes, how]) => {
        const data = new DataTransfer();
        data.items.add(new File([Uint8Array.fromBase64(bytes)], name));
        // Firefox ignores the data that a script gives to a ClipboardEvent.
        document.body.dispatchEvent(Object.assign(new Event(how, { bubbles: true }), { dataTransfer: data, clipboardData: data }));
      },
      [name, bytes, how],
    );
    while ((await outcome()) === before) await page.waitForTimeout(20);
    await settle();
  }

  await page.goto(studio.address);
  await settle();
  // A still picture leaves the processor to the test.
  await button("Pause").click();
  for (const name of studio.lacks) await give(name);
  return {
    ...{ page, folder, studio, control, button, settle, command, alert, give, downloads },

    /** Checks the download and its weight against what the shown command writes. Returns its name. */
    async checkDownload(count = 1) {
      const shown = await command();
      const files = await downloads(page.locator("button.primary"), count);
      folder.shell(shown);
      for (const [name, bytes] of files) assert.ok(bytes.equals(readFileSync(folder.path(name))), `${name} differs from: ${shown}`);
      const [name, bytes] = files.find(([name]) => shown.endsWith(`-o ${name}`));
      assert.equal(Number(await page.locator("[data-bytes]").getAttribute("data-bytes")), bytes.length);
      return name;
    },

    /** Scrubs to a frame, and checks that it has the pixels of that frame of a saved file. */
    async checkPixels(name, frame, options = "") {
      await control("Frame").fill(String(frame));
      const shown = await page.locator("canvas").evaluate((canvas) => canvas.toDataURL());
      writeFileSync(folder.path("shown.png"), Uint8Array.fromBase64(shown.split(",")[1]));
      folder.shell(`doomfire frame ${frame} --from ${name} ${options} -o saved.png`);
      // A canvas rounds the colour of a partly transparent pixel, so both are compared on black.
      const compare = `from PIL import Image, ImageChops as c
a, b = (Image.open(n).convert("RGBA").convert("RGBa") for n in ("shown.png", "saved.png"))
print(a.size == b.size, max(high for _, high in c.difference(a, b).getextrema()) <= 1)`;
      assert.equal(folder.shell(`/usr/bin/python3 -c '${compare}'`), "True True\n", `frame ${frame} of ${name}`);
    },
  };
}
