// Starts `$GAMBADO explore` and Chromium, and reads the page as its user sees it.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";

import { chromium } from "playwright-core";

export const GAMBADO = process.env.GAMBADO ?? "gambado";

/** Only a test that is going to fail waits this long. */
const PATIENCE = 90_000;

export async function serve(...words) {
  const child = spawn(GAMBADO, ["explore", "--no-open", "--port", "0", ...words], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exit = once(child, "exit");
  process.on("exit", () => child.kill());
  const [url] = await Promise.race([once(createInterface(child.stdout), "line"), exit]);
  assert.match(String(url), /^http:\/\/127\.0\.0\.1:\d+\/$/);
  return { url, stop: async () => (child.kill("SIGINT"), (await exit)[0]) };
}

export function launch() {
  const folders = process.env.PATH.split(delimiter);
  const found = folders.map((folder) => join(folder, "chromium")).find(existsSync);
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? found,
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  });
}

/** Runs `use` on a fresh page, which must throw nothing and ask nothing of any other server. */
export async function onPage(browser, url, options, use) {
  const context = await browser.newContext({
    viewport: { width: 1100, height: 700 },
    reducedMotion: "reduce",
    ...options,
  });
  context.setDefaultTimeout(PATIENCE);
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (line) => /Security Policy/.test(line.text()) && faults.push(line.text()));
  page.on("request", (request) => {
    if (new URL(request.url()).origin !== new URL(url).origin) faults.push(request.url());
  });
  try {
    await page.goto(url, { waitUntil: "domcontentloaded" });
    await use(page);
    assert.deepEqual(faults, []);
  } finally {
    await context.close();
  }
}

/** Waits until the canvas shows some rules. */
export function showing(page, rules) {
  return until(page, (rules) => document.getElementById("board").dataset.rules === rules, rules);
}

/** Waits until the run is at rest, and its picture has arrived. */
export function settled(page) {
  return until(page, () => {
    const [board, play] = ["board", "play"].map((id) => document.getElementById(id));
    return board.dataset.rules && board.ariaBusy === "false" && play.ariaLabel !== "Pause";
  });
}

/** Waits until a function of the page holds. Playwright's own wait needs `eval`, which the page bars. */
export async function until(page, holds, argument) {
  const deadline = Date.now() + PATIENCE;
  while (!(await page.evaluate(holds, argument))) {
    assert.ok(Date.now() < deadline, `never true: ${holds} of ${argument} at ${page.url()}`);
    await page.evaluate(() => new Promise(requestAnimationFrame));
  }
}

/** Waits until the address holds a part. */
export function linked(page, part) {
  return until(page, (part) => location.hash.includes(part), part);
}

export function colorAt(page, x, y) {
  return page.evaluate(
    ([x, y]) => {
      const { data } = document.getElementById("board").getContext("2d").getImageData(x, y, 1, 1);
      return `#${[...data.slice(0, 3)].map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
    },
    [x, y],
  );
}

export async function count(page) {
  return Number((await page.locator("#count b").textContent()).replaceAll(",", ""));
}
