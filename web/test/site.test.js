// What only the static site does. `page.test.js` has the rest. Needs Chromium, Firefox, the built site, and `doomfire` on the path.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { launchChromium, launchFirefox } from "./browsers.js";
import { openStudio } from "./page.js";
import { startSite } from "./studio.js";

const SMALL = ["--text", "Hi", "--width", "96", "--height", "54", "--frames", "12"];

const browser = await launchChromium();
after(() => browser.close());
const open = (t) => openStudio(t, browser, startSite, { options: SMALL });

test("it asks its host for its own five files, and for nothing else", async (t) => {
  const { page, studio, give, checkDownload } = await open(t);
  const later = [];
  page.on("request", (request) => later.push(request.url()));
  await give("photo.jpg");
  await checkDownload();
  assert.deepEqual(later.filter((url) => !url.startsWith("blob:") && !url.startsWith(new URL(".", studio.address))), []);
  const files = new Set(studio.requests.map((request) => request.replace(/-\w{8}/, "")));
  assert.deepEqual(files, new Set(["index.html", "studio.min.js", "studio.min.css", "icon.svg", "doomfire.wasm.zz"].map((name) => `GET ${name}`)));
});

test("it shows that it is loading, and says if it cannot", async (t) => {
  const { page } = await open(t);
  const { promise: route, resolve } = Promise.withResolvers();
  await page.route("**/*.wasm.zz", resolve);
  await page.reload({ waitUntil: "commit" });
  await page.getByRole("progressbar").waitFor();
  await (await route).fulfill({ status: 404 });
  assert.match(await page.getByRole("alert").textContent(), /could not start: doomfire-\w+\.wasm\.zz gave the status 404/);
});

test("video and installed fonts show the command that makes them", async (t) => {
  const { folder, control, command, alert } = await open(t);
  await control("Format").selectOption("mp4");
  assert.match(await command(), / -o fire.mp4$/);
  assert.match(await alert(), /needs ffmpeg/);
  await control("Format").selectOption("gif");
  await control("Font").fill("DejaVu Serif");
  assert.match(await command(), /--text Hi --font 'DejaVu Serif' .* -o fire.gif$/);
  assert.match(await alert(), /installed fonts/);
  folder.shell(await command());
});

test("a long weighing delays neither the next picture nor its weight", async (t) => {
  const { page, control, checkDownload } = await open(t);
  for (const [label, value] of [["Width", "4000"], ["Height", "120"], ["Frames", "100000"]]) await control(label).evaluate((input, value) => Object.assign(input, { value }).dispatchEvent(new Event("input")), value);
  await page.locator("[data-name=command]").getByText("100000").waitFor();
  await page.waitForTimeout(500);
  await control("Frames").evaluate((input) => Object.assign(input, { value: "2" }).dispatchEvent(new Event("input")));
  await checkDownload();
});

test("the copied link opens in the same tab, and a bad one loses nothing", async (t) => {
  const { page, control, button, command, alert } = await open(t);
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  const first = await command();
  await button("Copy the link").click();
  await button("Copied the link").waitFor();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await control("Wind").fill("20");
  await page.waitForURL(/wind=20/);
  await page.goto(link);
  while ((await command()) !== first) await page.waitForTimeout(20);
  await page.goto(`${link}&colour=red`);
  await button("Dismiss").waitFor();
  assert.deepEqual([await command(), await alert()], [first, 'The link cannot be opened: "colour" is not a setting.']);
});

test("it works in Firefox", async (t) => {
  const firefox = await launchFirefox();
  const { give, checkDownload, checkPixels } = await openStudio(t, firefox, startSite, { options: SMALL });
  t.after(() => firefox.close());
  await give("logo.svg");
  await checkPixels(await checkDownload(), 11);
});
