import assert from "node:assert/strict";
import { test } from "node:test";

import { readLink, writeLink } from "../web/link.js";

/** Whole numbers below a bound, from Park and Miller's generator. */
function seeded(state) {
  return (bound) => (state = (state * 48271) % 2147483647) % bound;
}

const SCRAPS = [
  ..."&=#%+, '\"<>\\/-.\n\0é♞",
  ...["%2C", "%00", "%ff", "0", "17", "1e400", "-0", "NaN", "1,2", "1,2,3", "ff00aa", "walk"],
  ...["rules", "id", "saved", "count", "view", "cell", "colors"].map((name) => `&${name}=`),
];

test("a link of version 1 keeps its meaning", () => {
  const link = readLink(
    "#v=1&id=A396167&rules=place+knight+--players+7&colors=000000,ff0000&count=9&view=1.5,-2,30&cell=3,-4",
  );
  assert.deepEqual(link, {
    id: "A396167",
    rules: "place knight --players 7",
    saved: false,
    grow: false,
    show: undefined,
    colors: ["#000000", "#ff0000"],
    count: 9,
    view: [1.5, -2, 30],
    cell: "3,-4",
  });
  assert.throws(() => readLink("#v=2&rules=walk"), /version 2/);
  assert.equal(readLink("#"), null);
});

test("a count is read as on the command line, and nonsense is reported", () => {
  for (const count of ["1000000", "1_000_000", "1e6", "1E+6", "0.1e7", "10^6"]) {
    assert.equal(readLink(`#rules=walk&count=${count}`).count, 1e6, count);
  }
  for (const part of [
    "count=1,000",
    "count=1.5",
    "count=1e19",
    "view=1,2",
    "cell=x",
    "colors=red",
  ]) {
    const warnings = [];
    readLink(`#rules=walk&${part}`, (warning) => warnings.push(warning));
    assert.equal(warnings.length, 1);
    assert.ok(warnings[0].includes(part));
  }
});

test("any text comes back from a link as it went in", () => {
  const below = seeded(1);
  for (let round = 0; round < 5000; round++) {
    const rules = Array.from({ length: 1 + below(12) }, () => SCRAPS[below(SCRAPS.length)]).join(
      "",
    );
    const view = [below(1e9) / 100 - 5e6, 1 - below(1e9), 1 + below(1e6) / 8];
    const link = { rules, view, count: below(2e9), cell: `${below(99) - 50},${below(99)}` };
    const { hash } = new URL(writeLink(link), "http://localhost");
    assert.deepEqual(readLink(hash), { ...readLink("#rules=x"), ...link });
  }
});

test("whatever is read from a link is sound", () => {
  const below = seeded(2);
  const seen = new Set();
  for (let round = 0; round < 30000; round++) {
    const scraps = Array.from({ length: below(9) }, () => SCRAPS[below(SCRAPS.length)]);
    const link = readLink(`#rules=x${scraps.join("")}`);
    const { count = 0, view = [0, 0, 1], cell = "0,0", colors = [] } = link;
    assert.ok(Number.isInteger(count) && count >= 0 && count <= 1e18);
    assert.ok(view.length === 3 && view.every(Number.isFinite) && view[2] > 0);
    assert.ok(cell.split(",").map(Number).every(Number.isSafeInteger));
    assert.ok(colors.every((color) => /^(#[\da-f]{6})?$/i.test(color)));
    assert.equal(writeLink(readLink(writeLink(link))), writeLink(link));
    Object.keys(link).forEach((name) => link[name] !== undefined && seen.add(name));
  }
  assert.equal(seen.size, 8);
});
