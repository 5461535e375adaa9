// `node browser/benchmark.js` times the site in `$SITE` against `$GAMBADO`, and prints a table.

import { execFileSync } from "node:child_process";

import { launch, until } from "./harness.js";
import { GAMBADO, host } from "./hosts.js";

const RUNS = [
  ["two knights", "place knight knight", 4e9],
  ["seven knights", "place knight --players 7", 5e8],
  ["the knight's walk", "walk --when-trapped backtrack", 5e7],
];
const ROUNDS = 2;

/** Gives the page a `run`, which asks a worker of the page's own kind for a run with no picture. */
async function startWorker(script) {
  const worker = new Worker(script);
  worker.postMessage(await WebAssembly.compile(await (await fetch("gambado.wasm")).arrayBuffer()));
  globalThis.run = (rules, count) =>
    new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) => (data.status === 200 ? resolve() : reject(data));
      worker.postMessage({
        method: "GET",
        target: `summary?${new URLSearchParams({ rules, count })}`,
        body: "",
      });
    });
}

/** The CPU seconds of all the browser's processes. */
async function timeInWorker(rules, count) {
  const used = async () => {
    const { processInfo } = await devtools.send("SystemInfo.getProcessInfo");
    return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
  };
  const before = await used();
  await page.evaluate((words) => globalThis.run(...words), [rules, count]);
  return (await used()) - before;
}

/** The CPU seconds of the binary. */
function timeNatively(rules, count) {
  const goal = rules.startsWith("walk") ? ["--moves", count] : ["--cells", count, "--no-proof"];
  const script = 'TIMEFORMAT="%U %S"; { time "$0" "$@" &> /dev/null; } 2>&1';
  const words = [GAMBADO, ...rules.split(" "), ...goal.map(String)];
  const [user, system] = String(execFileSync("bash", ["-c", script, ...words])).split(" ");
  return Number(user) + Number(system);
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
await page.goto(`${site.url}#v=1&rules=mex+king&count=1`);
await until(page, () => document.getElementById("board").dataset.rules);
await page.evaluate(startWorker, page.workers()[0].url());
const devtools = await browser.newBrowserCDPSession();
console.log("\n| run | native, ns | Chromium, ns | ratio |\n|---|---|---|---|");
for (const [name, rules, count] of RUNS) {
  let [native, own] = [Infinity, Infinity];
  // The browser optimises the code that a first, short run uses.
  await timeInWorker(rules, count / 10);
  for (let round = 0; round < ROUNDS; round++) {
    native = Math.min(native, timeNatively(rules, count));
    own = Math.min(own, await timeInWorker(rules, count));
  }
  const figures = [(1e9 * native) / count, (1e9 * own) / count, own / native];
  console.log(`| ${name} | ${figures.map((figure) => figure.toPrecision(2)).join(" | ")} |`);
}
await Promise.all([browser.close(), site.stop()]);
