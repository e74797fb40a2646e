// The plainest of file hosts, on loopback: it serves a folder from a sub-path, and knows few types.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const SUB_PATH = "/some/folder/";
const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml" };

export async function serve(folder) {
  /** The method and path of each so far. */
  const requests = [];
  const server = createServer(async ({ method, url }, response) => {
    const path = url.startsWith(SUB_PATH) ? url.slice(SUB_PATH.length) || "index.html" : "";
    requests.push(`${method} ${path || url}`);
    const body = await readFile(join(folder, path)).catch(() => undefined);
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(path)] ?? "application/octet-stream" }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = async () => server.close().closeAllConnections();
  return { address: `http://127.0.0.1:${server.address().port}${SUB_PATH}`, requests, stop, [Symbol.asyncDispose]: stop };
}
