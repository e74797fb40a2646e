// Measures the npm package in Node.js. Needs Pillow, the built package, and a release build on the path.
// `BASELINE` may name the program of `cargo bench`, which is otherwise built.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { brotliCompressSync, gzipSync } from "node:zlib";

import { install } from "./installed.js";
import { projectPath, scratchFolder } from "./studio.js";

const HEADLINE = { width: 320, frames: 300 };

/** Each has 40 frames unless it says otherwise. */
const SURVEY = [
  ["a 64×64 emoji", "gif", { text: "Hi", width: 64, height: 64 }],
  ["1920×1080", "gif", { width: 1920, height: 1080 }],
  ...["gif", "apng", "webp", "js"].map((format) => ["1280×320 text", format, { text: "Happy birthday", width: 1280, height: 320 }]),
  ["an SVG logo, 480×270", "gif", { logo: "logo.svg", width: 480, height: 270 }],
  ["a 12-megapixel photo, 480×270", "gif", { backdrop: "large.jpg", width: 480, height: 270 }],
  ["a Slack emoji, fitted", "gif", { logo: "logo.png", for: "slack" }],
];

using folder = scratchFolder();
folder.shell(`/usr/bin/python3 -c 'from PIL import Image; Image.open("photo.jpg").resize((4000, 3000)).save("large.jpg", quality=90)'`);
const { render } = await install(folder);
const run = (program, ...words) => execFileSync(program, words, { cwd: folder.path(), stdio: "pipe", maxBuffer: Infinity });

function buildBaseline() {
  const messages = run("cargo", "bench", "--manifest-path", projectPath("Cargo.toml"), "--bench", "speed", "--no-run", "--message-format", "json");
  return String(messages).trim().split("\n").map(JSON.parse).findLast(({ target }) => target?.name === "speed").executable;
}

/** The median milliseconds of each job. They take turns. */
async function race(rounds, ...jobs) {
  const times = jobs.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, job] of jobs.entries()) {
      const start = performance.now();
      await job(round);
      times[index].push(performance.now() - start);
    }
  }
  return times.map((list) => list.toSorted((a, b) => a - b)[rounds >> 1]);
}

const report = (work, ours, theirs, ratio) => console.log(`| ${work} | ${ours.toFixed(1)} ms | ${theirs.toFixed(1)} ms | ${ratio.toFixed(1)} |`);

const baseline = process.env.BASELINE ?? buildBaseline();
const [first] = await race(1, () => render(HEADLINE, "gif"));
const [warm, plain] = await race(21, () => render(HEADLINE, "gif"), () => run(baseline, "baseline", "320", "1", "300", "baseline.gif"));
console.log("| work | the package | against | ratio |\n|---|--:|--:|--:|");
report("the headline GIF, warm: times as fast as the native baseline (target: 4)", warm, plain, plain / warm);
report("likewise, as the first call", first, plain, plain / first);

for (const [work, format, options] of SURVEY) {
  const entries = Object.entries({ frames: 40, ...options });
  // A byte more each round keeps the package from reusing what it has decoded.
  const fresh = (name, round) => Buffer.concat([readFileSync(folder.path(name)), Buffer.alloc(round, " ")]);
  const withBytes = (round) => Object.fromEntries(entries.map(([name, value]) => [name, ["logo", "backdrop"].includes(name) ? fresh(value, round) : value]));
  const flags = entries.map(([name, value]) => `--${name}=${value}`);
  const [ours, native] = await race(5, (round) => render(withBytes(round), format), () => run("doomfire", "render", ...flags, "--threads=1", "-o", `fire.${format}`));
  report(`${work}, .${format}: time against the program with \`--threads 1\``, ours, native, ours / native);
}

const module = readFileSync(projectPath("web/package/dist/doomfire.wasm"));
const [raw, gzipped, brotli] = [module, gzipSync(module), brotliCompressSync(module)].map(({ length }) => (length / 1e6).toFixed(2));
console.log(`\nThe module is ${raw} MB, ${gzipped} MB gzipped, and ${brotli} MB with Brotli (target: 1.3).`);
