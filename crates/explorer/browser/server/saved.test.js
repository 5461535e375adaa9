// What only the server has: saved runs, and a command to open on.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";

import {
  TWO,
  button,
  heading,
  labelled,
  launch,
  onPage,
  part,
  resting,
  says,
  showing,
  until,
} from "../harness.js";
import { GAMBADO, serve } from "../hosts.js";

const folder = mkdtempSync(join(tmpdir(), "gambado-"));
let browser;
before(async () => (browser = await launch()));
after(async () => (await browser?.close(), rmSync(folder, { recursive: true })));

async function explore(words, use) {
  const server = await serve(...words);
  await onPage(browser, server.url, {}, (page) => use(page, server)).finally(server.stop);
}

function checkSaved(name, command, use) {
  test(name, () => {
    const file = join(folder, `${name}.gambado`);
    execFileSync(GAMBADO, [...command.split(" "), "--save", file]);
    return explore([file], (page, server) => use(page, file, server));
  });
}

test("a command opens with its count and its view", () =>
  explore(
    ["--", "place", "knight", "zebra", "--cells", "1e4", "--show", "empty | differences"],
    async (page) => {
      await showing(page, "place knight zebra");
      await resting(page, 1e4);
      assert.equal(part(page, "show"), "empty | differences");
    },
  ));

checkSaved(
  "a saved run opens whole, and down to its last cell",
  "place knight knight --cells 1e8",
  async (page, _, { url }) => {
    await showing(page, TWO);
    await resting(page, 1e8);
    await says(page, "#key", "49,724,921");
    await page.goto(`${url}#v=1&saved=1&view=-4999,5000,9&cell=-4999,5000`);
    await heading(page, "Cell 99999999");
    assert.match(await page.locator("#cell .headline").textContent(), /^(Player|Empty)/);
  },
);

checkSaved(
  "an unfinished run says so, follows its file and goes on",
  "walk --moves 1000",
  async (page, file) => {
    await resting(page, 1000);
    await says(page, "#remark", /unfinished.*gambado resume '.*' --moves 2000/);
    execFileSync(GAMBADO, ["resume", file, "--moves", "1500"]);
    await resting(page, 1500);
    await page.reload();
    await resting(page, 1500);
    await button(page, "Jump to the trap").click();
    await heading(page, "Cell 2084");
    await page.goBack();
    await says(page, "#remark", "unfinished");
    await button(page, "Go on").click();
    await resting(page, 2015);
  },
);

checkSaved(
  "a long saved walk is wound back to its path",
  "walk --piece knight+ferz+alfil --moves 1e7",
  async (page) => {
    await resting(page, 1e7);
    await button(page, "Plot").click();
    await labelled(page, "Move").fill("300");
    await resting(page, 300);
    await labelled(page, "Distance from the origin by move").waitFor();
    await page.locator("#board").press("+");
    await until(page, () => location.hash.includes("view="));
    assert.ok(Number(part(page, "view").split(",")[2]) < 50, page.url());
  },
);

checkSaved(
  "a saved spiral has a smooth curve",
  "walk --piece king --moves 77070080",
  async (page) => {
    const plotted = page.waitForResponse(/\/plot/);
    await resting(page, 77070080);
    await button(page, "Plot").click();
    // Chromium keeps no copy of a reply that the page has read as a blob.
    const { x, series } = await (await fetch((await plotted).url())).json();
    assert.ok(x.length > 20);
    // On a square ring of side √n, a cell is on average 0.574 √n from the middle.
    series[0].y.forEach((distance, at) => {
      const ratio = distance / (0.574 * Math.sqrt(x[at]));
      assert.ok(Math.abs(ratio - 1) < (at < 4 ? 0.1 : 0.04), `${ratio} at move ${x[at]}`);
    });
  },
);
