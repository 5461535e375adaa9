// Starts Chromium, and reads the page as its user sees it. With `$SITE` set the page is the static
// site's, and else the server's.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, before, test } from "node:test";

import { chromium } from "playwright-core";

import { SITE, host, serve } from "./hosts.js";

/** Only a test that is going to fail waits this long. */
const TIMEOUT = Number(process.env.TIMEOUT ?? 180_000);

export const TWO = "place knight --players 2";

export function onPath(program) {
  return process.env.PATH.split(delimiter)
    .map((folder) => join(folder, program))
    .find(existsSync);
}

export function launch() {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath("chromium"),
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
    permissions: ["clipboard-read", "clipboard-write"],
    ...options,
  });
  context.setDefaultTimeout(TIMEOUT);
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (line) => /Security Policy/.test(line.text()) && faults.push(line.text()));
  page.on("request", (request) => {
    if (![new URL(url).origin, "null"].includes(new URL(request.url()).origin))
      faults.push(request.url());
  });
  try {
    await page.goto(url, { waitUntil: "domcontentloaded" });
    await use(page);
    assert.deepEqual(faults, []);
  } finally {
    await context.close();
  }
}

/** Gives a file of tests a browser and a host, and `check`, which runs one test on a new page. */
export function setUp() {
  const shared = {};
  before(async () => {
    [shared.host, shared.browser] = await Promise.all([SITE ? host() : serve(), launch()]);
  });
  after(() => Promise.all([shared.browser?.close(), shared.host?.stop()]));
  const check = (name, hash, use, options = {}) =>
    test(name, () => onPage(shared.browser, shared.host.url + hash, options, use));
  return { shared, check };
}

export const labelled = (page, label) => page.getByLabel(label, { exact: true });
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const heading = (page, name) => page.getByRole("heading", { name, exact: true }).waitFor();
export const says = (page, selector, hasText) =>
  page.locator(selector, { hasText }).first().waitFor();
export const part = (page, name) => new URLSearchParams(page.url().split("#")[1]).get(name);
export const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

/** Replaces a field's text key by key. After each key it waits for `each`, given the text so far. */
export async function type(field, text, each = () => {}) {
  await field.selectText();
  for (let at = 0; at < text.length; at++) {
    await field.page().keyboard.type(text[at], { delay: 15 });
    await each(text.slice(0, at + 1));
  }
}

export async function download(page, start) {
  const click = typeof start === "string" ? () => button(page, start).click() : start;
  const [file] = await Promise.all([page.waitForEvent("download"), click()]);
  return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
}

/** Waits until the run is at a count, and its picture has arrived. */
export async function resting(page, count) {
  const text = count.toLocaleString("en-US");
  await until(page, (text) => document.querySelector("#count b")?.textContent === text, text);
  await settled(page);
}

/** The canvas, as text that is equal for equal pictures. */
export function picture(page) {
  return page.evaluate(() => document.getElementById("board").toDataURL());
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
  const deadline = Date.now() + TIMEOUT;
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
