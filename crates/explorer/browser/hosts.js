// The two ways to have the page: from `$GAMBADO explore`, or from the static site in `$SITE`.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { gzipSync } from "node:zlib";

export const GAMBADO = process.env.GAMBADO ?? "gambado";
export const SITE = process.env.SITE;

async function explore(port, words) {
  const child = spawn(GAMBADO, ["explore", "--no-open", "--port", port, ...words], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const exit = once(child, "exit");
  const kill = () => child.kill();
  process.on("exit", kill);
  exit.then(() => process.off("exit", kill));
  const [url] = await Promise.race([once(createInterface(child.stdout), "line"), exit]);
  assert.match(String(url), /^http:\/\/127\.0\.0\.1:\d+\/$/);
  return {
    url,
    pid: child.pid,
    stop: async () => (child.kill("SIGINT"), assert.equal((await exit)[0], 130)),
  };
}

/** The server. `lose` stops it, does `meanwhile`, and starts it again on the same port. */
export async function serve(...words) {
  let server = await explore("0", words);
  const { url } = server;
  const lose = async (page, meanwhile) => {
    await server.stop();
    try {
      await meanwhile();
      await page.locator("#offline").waitFor();
    } finally {
      server = await explore(new URL(url).port, words);
    }
  };
  return { url, lose, pid: () => server.pid, stop: () => server.stop() };
}

/**
 * A static host that has the site in a subfolder, and knows no media type but HTML's. `lose` makes
 * the worker crash on its next call.
 */
export async function host({ compressed = false } = {}) {
  const files = new Map();
  for (const [path, name] of [
    ["", "index.html"],
    ["gambado.wasm", "gambado.wasm"],
  ]) {
    const bytes = await readFile(join(SITE, name));
    files.set(`/some/folder/${path}`, compressed ? gzipSync(bytes) : bytes);
  }
  const server = createServer((request, response) => {
    const path = request.url.split("?")[0];
    if (path.endsWith("/")) response.setHeader("content-type", "text/html");
    if (compressed) response.setHeader("content-encoding", "gzip");
    response.writeHead(files.has(path) ? 200 : 404).end(files.get(path));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const crash = () => {
    TextEncoder.prototype.encode = () => {
      throw new WebAssembly.RuntimeError("unreachable");
    };
  };
  const lose = async (page, meanwhile) => {
    await page.workers()[0].evaluate(crash);
    await meanwhile();
  };
  return {
    url: `http://127.0.0.1:${server.address().port}/some/folder/`,
    bytes: [...files.values()].reduce((sum, file) => sum + file.length, 0),
    lose,
    stop: () => (server.closeAllConnections(), server.close()),
  };
}
