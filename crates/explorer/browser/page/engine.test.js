// The page offers what the engine can do: the variants, settled patterns and generated programs.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";

import {
  button,
  colorAt,
  download,
  heading,
  labelled,
  resting,
  says,
  setUp,
  settled,
  showing,
  type,
} from "../harness.js";
import { GAMBADO } from "../hosts.js";

const { check } = setUp();
const native = (command) => String(execFileSync(GAMBADO, command.split(" ")));

check("a placement has its variants", "#rules=place+knight+knight&count=9", async (page) => {
  await type(labelled(page, "Piece of player 1"), "knight/zebra");
  await says(page, "#key", "knight/zebra");
  await button(page, "Blocked by next").click();
  await page.getByText("More", { exact: true }).click();
  await type(labelled(page, "Turn order"), "1,2,2");
  await type(labelled(page, "Only"), "x!=3");
  await labelled(page, "Board").selectOption("strip");
  await type(labelled(page, "Width"), "12");
  await says(page, "#title", "strip-12 board");
  const command = await labelled(page, "Rules as a command").inputValue();
  assert.match(command, /knight\/zebra knight .*--turn-order 1,2,2 --only 'x ?!= ?3'/);
});

check("a walk has its variants", "#rules=walk&count=9", async (page) => {
  await labelled(page, "Board").selectOption("wedge");
  await page.getByText("More", { exact: true }).click();
  await labelled(page, "When trapped").selectOption("undo");
  await type(labelled(page, "Start"), "-1,2");
  await showing(page, "walk --start 8 --when-trapped undo --board wedge");
  await type(labelled(page, "Labels"), "prime(number)");
  await says(page, "#rules .chips", "label");
});

check("labels come from a b-file, and stay in the link", "#rules=walk&count=9", async (page) => {
  const lines = Array.from({ length: 10_000 }, (_, at) => `${at + 1} ${700_001 + at}\r\n`);
  const choose = (text) =>
    labelled(page, "A b-file of labels").setInputFiles({
      name: "b.txt",
      mimeType: "text/plain",
      buffer: Buffer.from(text),
    });
  await choose("1 3\n2 many\n");
  await says(page, "[data-flag=labels]", /^In b.txt, .*line 2/);
  await choose(`\uFEFF# A title\r\n\r\n${lines.join("")}`);
  await says(page, "#remark", "Trapped after 2015 moves");
  await page.reload();
  await button(page, "Jump to the trap").click();
  await says(page, "#cell", "702084");
  await button(page, "Export").click();
  assert.match(String((await download(page, "Save b-file")).bytes), /\n2016 2084\n$/);
});

check(
  "a settled pattern goes out to 10^18 cells",
  "#rules=place+knight+--players+6&count=99",
  async (page) => {
    await says(page, "#key", "Settled from ring 168 with period 12");
    await button(page, "Jump to 10^18 cells").click();
    await resting(page, 1e18);
    const counts = native("place knight --players 6 --cells 1e18 --json").match(
      /"pieces": ?\[([^\]]*)/,
    )[1];
    for (const count of counts.split(","))
      await says(page, "#key", BigInt(count).toLocaleString("en-US"));
    await page.goBack();
    await resting(page, 99);
  },
);

check(
  "a link to a far cell of a settled pattern shows it",
  "#rules=place+knight+knight&count=1e18&view=-4e8,3e8,7&cell=-400000000,300000000",
  async (page) => {
    await heading(page, "Cell 640000000100000000");
    await settled(page);
    const dot = page.locator("#cell .headline .dot");
    const color = await dot.evaluate(({ style }) => style.getPropertyValue("--color"));
    assert.equal(await colorAt(page, 550 - 30, 350 + 30), color);
    await says(page, "#cell", "attacks it");
    await button(page, "Export").click();
    assert.equal((await download(page, "Save PNG")).name, "red-black-knights.png");
  },
);

check("Export has the command line's programs", "#id=A316667&count=9", async (page) => {
  await resting(page, 9);
  await button(page, "Export").click();
  const python = await download(page, "Save Python");
  assert.equal(python.name, "A316667.py");
  assert.equal(String(python.bytes), native("program --language python A316667"));
  await labelled(page, "Sequence").selectOption("own");
  await type(labelled(page.locator("#export"), "View, as for --show"), "cells|x");
  const { bytes } = await download(page, "Save PARI/GP");
  assert.equal(String(bytes), native("program --language pari -- walk --show cells|x"));
  await says(page, "#export", "gp -q program.gp");
});
