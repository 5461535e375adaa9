// The WebAssembly module against published values, and against the native build.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { startEngine } from "../../site/engine.js";
import { GAMBADO, SITE } from "../hosts.js";

const engine = await startEngine(
  await WebAssembly.compile(readFileSync(join(SITE, "gambado.wasm"))),
);

function call(target, body) {
  const reply = engine({ method: body ? "POST" : "GET", target, body: JSON.stringify(body ?? "") });
  const text = new TextDecoder().decode(reply.body);
  assert.equal(reply.status, 200, `${target}: ${text}`);
  return text;
}
const get = (path, query) => call(`${path}?${new URLSearchParams(query)}`);
const selftest = (name) =>
  readFileSync(new URL(`../../../../src/selftest/${name}`, import.meta.url), "utf8");

test("every sequence has its quick published values", () => {
  const wrong = [];
  const costly = new Map(
    [...selftest("costs.rs").matchAll(/"(A\d+)", \[([\d_]+)/g)].map(([, id, quick]) => [
      id,
      Number(quick.replaceAll("_", "")),
    ]),
  );
  const catalogue = new Map(
    JSON.parse(get("catalogue", { words: "" })).map((entry) => [entry.id, entry]),
  );
  // Terms can pass 2^53, so they are read as text.
  const lines = selftest("published.jsonl")
    .trim()
    .replace(/(?<=[[,:] ?)-?\d{16,}/g, '"$&"')
    .split("\n");
  assert.ok(costly.size > 5 && lines.length === catalogue.size);
  for (const { id, offset, terms, facts = [], length, last, bfile } of lines.map((line) =>
    JSON.parse(line),
  )) {
    const reach = costly.get(id) ?? (catalogue.get(id).drawable ? 110_000 : 12);
    const end = length
      ? [
          [offset + length - 1, last],
          [offset + length, undefined],
        ]
      : [];
    const known = [...terms.map((term, at) => [offset + at, term]), ...facts, ...end].filter(
      ([n]) => n <= reach,
    );
    const hashed = bfile && offset + bfile.terms - 1 <= reach ? bfile.terms : 0;
    const count = Math.max(hashed, ...known.map(([n]) => n - offset + 1));
    const found = count ? get("terms", { sequence: id, terms: count }).match(/.*\n/g) : [];
    for (const [n, term] of known) {
      const line = term === undefined ? term : `${n} ${term}\n`;
      if (found[n - offset] !== line) wrong.push(`${id} has ${found[n - offset]}, not ${line}`);
    }
    if (!hashed) continue;
    const file = found.slice(0, hashed).join("") + "\n".repeat(bfile.trailing_blank_lines ?? 0);
    const digest = createHash("sha256").update(file).digest("hex");
    if (digest !== bfile.sha256) wrong.push(`${id} has another b-file`);
  }
  assert.deepEqual(wrong, []);
});

/** Most of these have indices, or differences of indices, that do not fit in 32 bits. */
const RUNS = [
  ["place knight knight", "1e8"],
  ["place knight --players 7", "3e7"],
  ["place knight 2,3 --board hex", "1e7"],
  ["place queen rider:1,2", "1e6"],
  ["place rider:9001,9999 rider:1,9973", "1e5"],
  ["place 1,2 400,401 --board hilbert", "1e5"],
  ["mex queen", "1e5"],
  ["mex 0,1+9000,9999 --board cubic", "1e4"],
  ["mex 0,1+813,813 --board cubic", "1e5"],
  ["walk --when-trapped backtrack", "3e6"],
  ["walk --start 1e17 --when-trapped backtrack", "1e5"],
  ["walk --piece 9999,10000 --start 5e9", "1e4"],
  ["walk --board cubic --start 1e15", "1e4"],
  ["walk --start 1e11 --prefer divisors(number)", "1e4"],
  ["walk --start 9e9 --labels digits --prefer label", "1e3"],
  ["walk --piece queen --start 1e13 --prefer distance", "1e3"],
  ["walk --prefer turn --board hex --when-trapped backtrack", "1e4"],
  ["walk --start 1e17 --prefer -is_prime(number)", "100"],
  ["walk --board wedge --when-trapped undo", "1e4"],
  ["place knight/zebra knight --turn-order 1,2,2 --board strip-7", "1e5"],
  ["walk --walkers 3 --visits unlimited --prefer visits", "1e5"],
];

test("runs have the summaries that they have natively", () => {
  for (const [rules, count] of RUNS) {
    const words = [
      ...rules.split(" "),
      rules.startsWith("walk") ? "--moves" : "--cells",
      count,
      "--json",
    ];
    // A native run may add how it was computed.
    const own = JSON.parse(get("summary", { rules, count }).replace(/\d{16,}/g, '"$&"'));
    const native = JSON.parse(String(execFileSync(GAMBADO, words)).replace(/\d{16,}/g, '"$&"'));
    assert.ok(Object.keys(own).length >= 4);
    assert.deepEqual({ ...native, ...own }, native, rules);
  }
});

test("a run that would pass the cap on memory is refused", () => {
  const body = JSON.stringify({ rules: "place 9999,10000 --players 64" });
  const reply = engine({ method: "POST", target: "runs", body });
  assert.match(new TextDecoder().decode(reply.body), /more than the explorer's 1 GiB/);
});
