// Whom the studio's server answers, and what it serves. Needs `doomfire` on the path.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { request } from "node:http";
import { buffer } from "node:stream/consumers";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";

import { PAGE_FILES, scratchFolder, startProgram } from "./studio.js";

const folder = scratchFolder();
const studio = await startProgram(folder);
const { origin, port } = new URL(studio.address);
after(() => studio.stop().then(folder[Symbol.dispose]));

async function ask(url, options = {}) {
  const [response] = await once(request(url, { agent: false, ...options }).end(), "response");
  return { status: response.statusCode, headers: response.headers, body: await buffer(response) };
}

test("the address is on loopback, with a token of its own", async () => {
  await using other = await startProgram(folder);
  assert.match(studio.address, /^http:\/\/127\.0\.0\.1:\d+\/[\da-f]{32}\/$/);
  assert.notEqual(new URL(other.address).pathname, new URL(studio.address).pathname);
});

test("every route needs the token, our host and no foreign origin", async () => {
  for (const [method, path] of [...PAGE_FILES.map((path) => ["GET", path]), ["POST", "exchange"], ["POST", "latest"]]) {
    const status = async (root, headers) => (await ask(root + path, { method, headers })).status;
    assert.equal(await status(studio.address, { origin }), 200);
    assert.equal(await status(`${origin}/`), 403);
    assert.equal(await status(`${origin}/${"0".repeat(32)}/`), 403);
    assert.equal(await status(studio.address, { host: `other.test:${port}` }), 403);
    for (const origin of ["http://other.test", "http://127.0.0.1", "null"]) assert.equal(await status(studio.address, { origin }), 403);
  }
});

test("the page has a strict policy and no CORS headers, and is at most 80 kB gzipped", async () => {
  const replies = await Promise.all(PAGE_FILES.map((path) => ask(studio.address + path)));
  for (const { headers } of replies) {
    assert.match(headers["content-security-policy"], /^default-src 'none'; /);
    assert.doesNotMatch(headers["content-security-policy"], /'unsafe-|\*|http/);
    assert.deepEqual(Object.keys(headers).filter((name) => name.startsWith("access-control")), []);
  }
  assert.ok(replies.reduce((sum, { body }) => sum + gzipSync(body).length, 0) <= 80_000);
});

test("a request over the limit is refused before it is sent", async () => {
  const sending = request(`${studio.address}exchange`, { method: "POST", agent: false, headers: { "content-length": 130_000_001 } });
  sending.flushHeaders();
  const [response] = await once(sending, "response");
  sending.destroy();
  assert.equal(response.statusCode, 413);
});

test("it serves no file of the folder, and leaves none in it", async () => {
  assert.equal((await ask(`${studio.address}logo.svg`)).status, 404);
  assert.deepEqual(readdirSync(folder.path()), ["logo.png", "logo.svg", "photo.jpg"]);
});

test("a bad option is refused in the terminal", () => {
  assert.throws(() => folder.shell("doomfire studio --no-open --wind 900"), { status: 2, message: /--wind: expected/ });
});
