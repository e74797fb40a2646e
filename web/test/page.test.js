// The studio, end to end, on both back ends. Needs Chromium, Firefox, ffmpeg, Pillow, the built site, and `doomfire` on the path.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { after, before, describe, test } from "node:test";

import axe from "axe-core";

import { launchChromium, launchFirefox } from "./browsers.js";
import { openStudio } from "./page.js";
import { startProgram, startSite } from "./studio.js";

const SMALL = ["--width", "96", "--height", "54", "--frames", "12"];
const FONT = "/usr/share/fonts/truetype/dejavu/DejaVuSerif-Bold.ttf";

/** The back ends share the page, so two runs cover both of them and both browsers. `EVERY_PAIR=1` adds the other two. */
const RUNS = [
  ["the program, in Firefox", startProgram, launchFirefox],
  ["the site, in Chromium", startSite, launchChromium],
  ["the program, in Chromium", startProgram, launchChromium],
  ["the site, in Firefox", startSite, launchFirefox],
].slice(0, process.env.EVERY_PAIR ? 4 : 2);

for (const [name, start, launch] of RUNS) {
  describe(name, { timeout: 900_000 }, () => {
    let browser;
    before(async () => (browser = await launch()));
    after(() => browser.close());
    const open = (t, how) => openStudio(t, browser, start, how);
    const isNative = start === startProgram;

    test("each example shows the pixels and downloads the bytes of its command", async (t) => {
      const { button, checkDownload, checkPixels, folder } = await open(t);
      folder.shell("cp logo.svg shield.svg");
      for (const example of ["Banner", "Logo", "Title screen", "Sticker", "Torch", "Border"]) {
        await button(example).click();
        await checkPixels(await checkDownload(), 20);
      }
    });

    test("it burns until it is paused", async (t) => {
      const { page, button, control } = await open(t);
      const paused = await control("Frame").inputValue();
      await page.waitForTimeout(200);
      assert.equal(await control("Frame").inputValue(), paused);
      await button("Play").click();
      while ((await control("Frame").inputValue()) === paused) await page.waitForTimeout(20);
    });

    test("every format downloads as the command line writes it", async (t) => {
      const { page, control, checkDownload } = await open(t, { options: [...SMALL, "-o", "hero.gif"] });
      for (const format of ["gif", "apng", "webp", "html", ...(isNative ? ["mp4", "webm", "mov"] : []), "js"]) {
        await control("Format").selectOption(format);
        assert.equal(await checkDownload(), `hero.${format}`);
      }
      assert.match(await page.locator("[data-name=snippet]").textContent(), /src="hero.js".*name="hero"/s);
      await control("Format").selectOption("sheet");
      await page.getByText("More for the file").click();
      await control("CSS class").check();
      assert.equal(await checkDownload(3), "hero.png");
    });

    test("a destination or a budget shows what it will save", async (t) => {
      const { page, control, command, checkDownload, checkPixels } = await open(t);
      await control("Size limit").fill("300KB");
      assert.match(await command(), / --max-size 300KB /);
      assert.match(await page.locator(".verdict").textContent(), /Fits in 300.0 kB: .*\d+ → \d+/);
      await checkPixels(await checkDownload(), 5);
      await control("Destination").selectOption("slack");
      assert.doesNotMatch(await command(), /--width|--max-size/);
      await checkPixels(await checkDownload(), 5);
    });

    test("dropped and pasted files find their places", async (t) => {
      const prepare = `cp ${FONT} serif.ttf; printf '100820\\nc83c14\\nfffae0\\n' >warm.hex; echo hello >notes.txt`;
      const { page, give, command, checkDownload, checkPixels } = await open(t, { prepare, options: ["--text", "Hi", "--frames", "12"] });
      for (const file of ["serif.ttf", "photo.jpg", "warm.hex"]) await give(file);
      await give("logo.png", "paste");
      const expected = "doomfire render --text Hi --font serif.ttf --logo logo.png --backdrop photo.jpg --frames 12 --palette warm.hex -o fire.gif";
      assert.equal(await command(), expected);
      await checkPixels(await checkDownload(), 11, "--backdrop photo.jpg");
      await give("notes.txt");
      assert.match(await page.getByRole("alert").textContent(), /^notes.txt: /);
      assert.equal(await command(), expected);
    });

    test("layers are added, reordered, dragged, nudged, sized and removed", async (t) => {
      const options = ["--logo", "logo.svg", "--at", "top", "--size", "30%", "--width", "400", "--height", "200", "--frames", "12"];
      const { page, control, button, command, checkDownload } = await open(t, { options });
      await page.getByRole("radio", { name: "1×" }).check();
      await button("Add text").click();
      await control("Words").fill("it's $HOT\n<b>\\n");
      if (isNative) await control("Font").selectOption("DejaVu Serif");
      await page.getByRole("button", { name: /^Move it.* up$/ }).click();
      assert.match(await command(), isNative ? /--text .* --font 'DejaVu Serif' --logo logo.svg --at top/ : /--text .* --logo logo.svg --at top/);

      const handle = page.getByRole("button", { name: /^Place logo.svg/ });
      const box = async () => Object.fromEntries(Object.entries(await handle.boundingBox()).map(([side, at]) => [side, Math.round(at)]));
      async function drag([x, y], [across, down]) {
        await page.mouse.move(Math.round(x), Math.round(y));
        await page.mouse.down();
        await page.mouse.move(Math.round(x) + across, Math.round(y) + down, { steps: 5 });
        await page.mouse.up();
        await command();
        return box();
      }
      const start = await box();
      const moved = await drag([start.x + start.width / 2, start.y + start.height / 2], [-100, 20]);
      assert.deepEqual(moved, { ...start, x: start.x - 100, y: start.y + 20 });
      for (const key of ["ArrowRight", "ArrowRight", "Shift+ArrowDown"]) await handle.press(key);
      assert.match(await command(), /--at '25.5%,[\d.]+%' --size 30%/);
      const nudged = await box();
      assert.deepEqual(nudged, { ...moved, x: moved.x + 2, y: moved.y + 10 });
      const sized = await drag([nudged.x + nudged.width, nudged.y + nudged.height], [nudged.width >> 2, nudged.height >> 2]);
      assert.ok(Math.abs(sized.height - 1.5 * nudged.height) <= 3, JSON.stringify(sized));
      await checkDownload();
      await button("Remove logo.svg").click();
      assert.doesNotMatch(await command(), /logo/);
    });

    test("a file that doomfire wrote opens as it was, and its layers can still be moved", async (t) => {
      const prepare = "doomfire render --logo logo.svg --text Hi --width 160 --frames 12 --wind 30 -o hero.gif; cp hero.gif first.gif";
      const { page, folder, control, give, command, downloads, checkDownload } = await open(t, { prepare });
      await give("hero.gif");
      assert.equal(await command(), "doomfire render --from hero.gif -o hero.gif");
      await checkDownload();
      assert.ok(readFileSync(folder.path("hero.gif")).equals(readFileSync(folder.path("first.gif"))));
      await control("Wind").fill("");
      assert.equal(await command(), "doomfire render --from hero.gif --unset wind -o hero.gif");
      await checkDownload();
      await control("Position").fill("left");
      assert.match(await command(), /^doomfire render --logo hero-logo.png --at left --text Hi /);
      const [[name, bytes]] = await downloads(page.getByTitle("Save hero-logo.png"));
      writeFileSync(folder.path(name), bytes);
      await checkDownload();
      assert.equal(await page.getByRole("alert").textContent(), "");
    });

    test("undo, redo and a reload lose nothing", async (t) => {
      const { page, control, button, give, command, checkDownload } = await open(t, { options: SMALL });
      const first = await command();
      await give("logo.png");
      const second = await command();
      await control("Wind").pressSequentially("-40");
      const third = await command();
      assert.match(third, /--wind=-40/);
      await page.reload();
      assert.equal(await command(), third);
      await checkDownload();
      for (const [action, expected] of [["Undo", second], ["Undo", first], ["Redo", second]]) {
        await button(action).click();
        assert.equal(await command(), expected);
      }
      await page.keyboard.press("Control+Shift+Z");
      assert.equal(await command(), third);
    });

    test("a bad value is explained beside its control, over the last good picture", async (t) => {
      const { page, control, command } = await open(t, { options: SMALL });
      const picture = () => page.locator("canvas").evaluate((canvas) => canvas.toDataURL());
      const [good, shown] = [await command(), await picture()];
      await control("Wind").fill("900");
      assert.deepEqual([await command(), await picture()], [good, shown]);
      assert.match(await page.locator("[data-name=wind] .fault").textContent(), /from -100 to 100/);
      assert.equal(await page.locator("button.primary").getAttribute("aria-disabled"), "true");
      await control("Wind").fill("");
      await page.getByRole("radio", { name: "Soft" }).check();
      await control("Format").selectOption("gif");
      await page.locator("[data-name=format] .fault").waitFor();
    });

    test(isNative ? "it says when the program has stopped" : "once loaded, it needs no host", async (t) => {
      const { page, control, studio, checkDownload } = await open(t, { options: SMALL });
      await studio.stop();
      if (isNative) return page.getByRole("alert").getByText("has stopped").waitFor();
      await control("Wind").fill("20");
      await checkDownload();
    });

    test("the address carries the settings and words to a new tab, which asks for the files", async (t) => {
      const { page, control, button, give, command, alert, checkDownload } = await open(t, { options: ["--text", "50% & <b>#1", ...SMALL] });
      await give("logo.png");
      await control("Wind").fill("-40");
      const expected = await command();
      while (!(await page.evaluate(() => location.hash)).includes("wind=-40")) await page.waitForTimeout(20);
      await page.evaluate(() => sessionStorage.clear());
      await page.reload();
      assert.equal(await command(), expected);
      assert.match(await alert(), /lacks logo\.png\./);
      assert.equal(await page.locator("button.primary").getAttribute("aria-disabled"), "true");
      await button("Add logo.png").waitFor();
      await give("logo.png");
      assert.deepEqual([await command(), await alert()], [expected, ""]);
      await checkDownload();
    });

    test("axe finds nothing serious, in either theme or at a phone's width", async (t) => {
      const { page, button, control, settle } = await open(t);
      await button("Torch").waitFor();
      await page.evaluate(axe.source);
      await page.evaluate(() => document.querySelectorAll("details").forEach((details) => (details.open = true)));
      for (const [width, wind] of [[1280, "10"], [1280, "bad"], [360, "10"]]) {
        await page.setViewportSize({ width, height: 800 });
        await button("Switch between light and dark").click();
        await control("Wind").fill(wind);
        await settle();
        const { violations } = await page.evaluate(() => window.axe.run());
        const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
        assert.deepEqual(serious.map(({ id, nodes }) => [id, nodes.map(({ html }) => html).join()]), []);
        assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
      }
    });
  });
}
