// `--memory` holds for the whole server, however many pages ask for large runs at once.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { serve } from "../hosts.js";

const LIMIT = 200 << 20;

for (const [pages, rules, to] of [
  [8, "walk --piece to:10000,1", 1e5],
  [4, "place 1500,1501 --players 32", 1e6],
]) {
  test(`${pages} runs of ${rules} stop within the limit`, async () => {
    const server = await serve("--memory", "200M");
    const post = async (path, body) => {
      const init = { method: "POST", body: JSON.stringify(body) };
      return (await fetch(`${server.url}api/v1/${path}`, init)).json();
    };
    const fill = async () => {
      const { id, error } = await post("runs", { rules });
      let answer = { error };
      while (!answer.error && !answer.stopped && answer.shown !== to) {
        answer = await post(`runs/${id}/advance`, { to });
      }
      await fetch(`${server.url}api/v1/runs/${id}/tile?scale=1&column=0&row=0`);
      return answer.error ?? answer.remark;
    };
    try {
      const ends = await Promise.all(Array.from({ length: pages }, fill));
      assert.match(String(ends), /memory/);
      const status = readFileSync(`/proc/${server.pid()}/status`, "utf8");
      const peak = 1024 * status.match(/VmHWM:\s*(\d+)/)[1];
      assert.ok(peak > LIMIT / 8 && peak < 1.1 * LIMIT, `${peak} bytes`);
    } finally {
      await server.stop();
    }
  });
}
