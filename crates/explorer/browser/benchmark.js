// `node browser/benchmark.js` times the site in `$SITE` against `$GAMBADO`, and prints a table.

import { execFileSync } from "node:child_process";

import { launch, until } from "./harness.js";
import { GAMBADO, host } from "./hosts.js";

const RUNS = [
  ["two knights", "place knight knight", 4e9],
  ["seven knights", "place knight --players 7", 5e8],
  ["the knight's walk", "walk --when-trapped backtrack", 5e7],
];
const ROUNDS = 3;

/** Asks a worker of the page's own kind for a run with no picture, and returns its milliseconds. */
async function timeInWorker([rules, count]) {
  const worker = new Worker(globalThis.workerScript);
  worker.postMessage(await WebAssembly.compile(await (await fetch("gambado.wasm")).arrayBuffer()));
  const run = (count) =>
    new Promise((resolve, reject) => {
      const began = performance.now();
      worker.onmessage = ({ data }) =>
        data.status === 200 ? resolve(performance.now() - began) : reject(data);
      worker.postMessage({
        method: "GET",
        target: `summary?${new URLSearchParams({ rules, count })}`,
        body: "",
      });
    });
  // The browser optimises the code that a first, short run uses.
  await run(count / 10);
  return run(count).finally(() => worker.terminate());
}

function timeNatively(rules, count) {
  const goal = rules.startsWith("walk") ? ["--moves", count] : ["--cells", count, "--no-proof"];
  const began = performance.now();
  execFileSync(GAMBADO, [...rules.split(" "), ...goal.map(String)], { stdio: "ignore" });
  return performance.now() - began;
}

const [site, browser] = await Promise.all([host({ compressed: true }), launch()]);
console.log(`The download is ${(site.bytes / 1e6).toFixed(2)} MB with gzip.`);
for (const [what, hash, ready] of [
  ["gallery's first picture", "", () => document.querySelector(".card img[src]")?.complete],
  [
    "first board of a link",
    "#v=1&id=A396167",
    () => Boolean(document.getElementById("board").dataset.rules),
  ],
]) {
  const page = await browser.newPage();
  await page.goto(site.url + hash, { waitUntil: "domcontentloaded" });
  await until(page, ready);
  const since = () =>
    performance.now() -
    performance.getEntriesByType("resource").find(({ name }) => name.includes(".wasm")).responseEnd;
  console.log(`The ${what} shows ${Math.round(await page.evaluate(since))} ms after it.`);
  await page.close();
}

const page = await browser.newPage();
await page.goto(`${site.url}#v=1&rules=place+knight&count=1`);
await until(page, () => document.getElementById("board").dataset.rules);
await page.evaluate((script) => (globalThis.workerScript = script), page.workers()[0].url());
console.log("\n| run | native, ns | Chromium, ns | ratio |\n|---|---|---|---|");
for (const [name, rules, count] of RUNS) {
  let [native, own] = [Infinity, Infinity];
  for (let round = 0; round < ROUNDS; round++) {
    native = Math.min(native, timeNatively(rules, count));
    own = Math.min(own, await page.evaluate(timeInWorker, [rules, count]));
  }
  const figures = [(1e6 * native) / count, (1e6 * own) / count, own / native];
  console.log(`| ${name} | ${figures.map((figure) => figure.toPrecision(2)).join(" | ")} |`);
}
await Promise.all([browser.close(), site.stop()]);
