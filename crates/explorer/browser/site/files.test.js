// What only the static site has: its size, the one file, and another browser.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";

import puppeteer from "puppeteer-core";

import {
  button,
  download,
  heading,
  labelled,
  onPage,
  onPath,
  resting,
  says,
  setUp,
  showing,
  type,
} from "../harness.js";
import { SITE } from "../hosts.js";

const { shared, check } = setUp();
const fromDisk = (name) => String(pathToFileURL(join(SITE, name)));

test("either download is under 2 MB when it is compressed", () => {
  const size = (name) => gzipSync(readFileSync(join(SITE, name))).length;
  assert.ok(size("index.html") + size("gambado.wasm") < 2e6);
  assert.ok(size("gambado.html") < 2e6);
});

test("gambado.html works from disk, with no network", () =>
  onPage(shared.browser, fromDisk("gambado.html"), { offline: true }, async (page) => {
    const card = page.locator(".card", { hasText: "Four spirals" });
    await card.locator("img[src]").evaluate((image) => image.decode());
    await card.click();
    await showing(page, "walk --board quadruple");
    await button(page, "Jump to the trap").click();
    await resting(page, 1837);
    await type(labelled(page, "Piece"), "camel");
    await showing(page, "walk --piece camel --board quadruple");
    await page.goBack();
    await showing(page, "walk --board quadruple");
    await page.reload();
    await resting(page, 1837);
    await button(page, "Export").click();
    assert.equal((await download(page, "Save b-file")).name, "b332980.txt");
  }));

test("index.html from disk points to gambado.html", () =>
  onPage(shared.browser, fromDisk("index.html"), {}, (page) =>
    says(page, "#notice", "open gambado.html"),
  ));

check("a link to a saved run says what it needs", "#v=1&saved=1", async (page) => {
  await heading(page, "No rules yet");
  await says(page, ".error", "gambado explore FILE");
});

test("Firefox draws, explains and edits, from a host and from disk", async () => {
  const executablePath = process.env.FIREFOX ?? onPath("firefox-esr") ?? onPath("firefox");
  const firefox = await puppeteer.launch({ browser: "firefox", executablePath, timeout: 120_000 });
  try {
    for (const url of [shared.host.url, fromDisk("gambado.html")]) {
      const page = await firefox.newPage();
      const faults = [];
      page.on("pageerror", (error) => faults.push(error.message));
      const shows = async (selector, text) => {
        const deadline = Date.now() + 90_000;
        const read = (selector) => document.querySelector(selector)?.textContent ?? "";
        while (!(await page.evaluate(read, selector)).includes(text)) {
          assert.ok(Date.now() < deadline, `${selector} never had ${text}: ${faults}`);
          await new Promise((resolve) => setTimeout(resolve, 100));
        }
      };
      await page.setViewport({ width: 1100, height: 700 });
      await page.goto(`${url}#v=1&rules=place+knight+knight&count=1e6&view=1,0,400&cell=1,0`);
      await shows("#count", "1,000,000");
      await shows("#cell", "Player 2's knight");
      await shows('#stage:has(#board[aria-busy="false"]) #key', "knight");
      const red = await page.evaluate(() => {
        const { data } = document
          .getElementById("board")
          .getContext("2d")
          .getImageData(350, 100, 400, 500);
        return new Uint32Array(data.buffer).filter((pixel) => pixel === 0xff2020e0).length;
      });
      assert.ok(red > 1000, `${red} red pixels`);
      await page.evaluate(() => {
        const input = document.querySelector("[aria-label='Piece of player 2']");
        input.focus();
        input.select();
      });
      await page.keyboard.type("zebra", { delay: 20 });
      await shows("#key", "zebra");
      assert.deepEqual(faults, []);
      await page.close();
    }
  } finally {
    await firefox.close();
  }
});
