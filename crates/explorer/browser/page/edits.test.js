// Edits, links and the history, which all follow one state.

import assert from "node:assert/strict";
import { execFileSync, execSync } from "node:child_process";

import {
  TWO,
  button,
  clipboard,
  count,
  heading,
  labelled,
  linked,
  part,
  picture,
  resting,
  says,
  setUp,
  settled,
  showing,
  type,
  until,
} from "../harness.js";
import { GAMBADO } from "../hosts.js";

const { check } = setUp();
const PAUSED = "#rules=place+knight+knight&count=5000";
const colors = (page) =>
  page
    .locator("#rules input[type=color]")
    .evaluateAll((inputs) => inputs.map(({ value }) => value));

check("Back undoes a word that was typed key by key", PAUSED, async (page) => {
  await resting(page, 5000);
  await button(page, "Zoom in").click();
  await settled(page);
  const before = await picture(page);
  await type(labelled(page, "Piece of player 2"), "camel");
  await showing(page, "place knight camel");
  await page.goBack();
  await showing(page, TWO);
  await resting(page, 5000);
  assert.ok((await picture(page)) === before);
  assert.equal(await labelled(page, "Piece of player 2").inputValue(), "knight");
  await page.goForward();
  await showing(page, "place knight camel");
});

for (const [word, start] of [
  ["kingfisher", "king"],
  ["1,99999", "1,9"],
]) {
  check(`typing ${word} leaves a message, and the same picture`, PAUSED, async (page) => {
    await resting(page, 5000);
    const [before, entries] = [
      await picture(page),
      await page.evaluate(() => navigation.currentEntry.index),
    ];
    const piece = labelled(page, "Piece of player 2");
    await type(piece, word, (typed) => typed === start && linked(page, `knight+${start}`));
    await says(page, "[data-flag=pieces]", word.slice(-5));
    await showing(page, TWO);
    await resting(page, 5000);
    assert.ok((await picture(page)) === before);
    assert.equal(await piece.inputValue(), word);
    assert.equal(await page.evaluate(() => navigation.currentEntry.index), entries);
  });
}

check(
  "the tab that is selected changes nothing",
  "#rules=place+zebra+king&count=9",
  async (page) => {
    await resting(page, 9);
    await button(page, "Place").click();
    await button(page, "Blocked by all").click();
    await showing(page, "place zebra king --blocked-by all");
  },
);

check(
  "a matrix outlasts a change of players",
  "#rules=place+knight+--players+3+--blocked-by+001,101,111&count=9",
  async (page) => {
    await button(page, "Add a player").click();
    await showing(page, "place knight --players 4 --blocked-by 0011,1011,1111,1110");
    await button(page, "Remove player 3").click();
    await showing(page, "place knight --players 3 --blocked-by 001,101,110");
  },
);

check("a colour follows its player, and Back undoes it", PAUSED, async (page) => {
  await resting(page, 5000);
  await labelled(page, "Colour of player 2").fill("#00ff00");
  await linked(page, "colors=,00ff00");
  await button(page, "Add a player").click();
  await showing(page, "place knight --players 3");
  assert.deepEqual(await colors(page), ["#e13b26", "#00ff00", "#ffc933"]);
  await labelled(page, "Colour of player 3").fill("#0000ff");
  await linked(page, "0000ff");
  const dots = () =>
    page
      .locator(".matrix .dot")
      .evaluateAll((dots) => dots.map(({ style }) => style.getPropertyValue("--color")));
  assert.deepEqual((await dots()).slice(0, 3), await colors(page));
  await button(page, "Remove player 1").click();
  await showing(page, TWO);
  assert.deepEqual(await colors(page), ["#00ff00", "#0000ff"]);
  await page.goBack();
  await showing(page, "place knight --players 3");
  await page.goBack();
  await until(page, () => document.querySelectorAll("input[type=color]")[2]?.value === "#ffc933");
  assert.equal(part(page, "rules"), "place knight --players 3");
});

check(
  "the faulty piece is the one that is marked",
  "#rules=place+knight+--players+3&count=9",
  async (page) => {
    const [first, third] = [1, 3].map((player) => labelled(page, `Piece of player ${player}`));
    await type(first, "unicorn");
    await says(page, "[data-flag=pieces]", "unicorn");
    await type(third, "king");
    await page.waitForTimeout(200);
    await until(page, () => document.querySelector("[aria-invalid]")?.value === "unicorn");
    const ring = await third.evaluate((input) => getComputedStyle(input).outlineColor);
    assert.notEqual(ring, await first.evaluate((input) => getComputedStyle(input).borderColor));
    await type(first, "zebra");
    await showing(page, "place zebra knight king");
  },
);

check("commands go to and from a terminal", PAUSED, async (page) => {
  await resting(page, 5000);
  const line = labelled(page, "Rules as a command");
  const output = execSync((await line.inputValue()).replace("gambado", '"$GAMBADO"'), {
    env: { GAMBADO },
  });
  assert.match(String(output), /The first 5000 cells/);
  await button(page, "Export").click();
  const exported = await page.locator("#export .command").textContent();

  await line.fill(
    String(execFileSync(GAMBADO, ["info", "A396167"]))
      .trim()
      .split("\n")
      .at(-1),
  );
  await showing(page, "place knight --players 7");
  await linked(page, "show=cells%3A1");
  await line.fill(exported);
  await showing(page, TWO);
  await resting(page, 5000);
  await type(line, "walk --piece zebra --moves 77");
  await showing(page, "walk --piece zebra");
  await resting(page, 77);
  assert.equal(await labelled(page, "Piece").inputValue(), "zebra");
});

check("no option of the command line is unknown", PAUSED, async (page) => {
  await resting(page, 5000);
  for (const process of ["walk", "place", "mex"]) {
    const help = String(execFileSync(GAMBADO, [process, "-h"]));
    const options = [...help.matchAll(/^ +(?:-\w, )?(--[a-z-]+)( <)?/gm)];
    assert.ok(options.length > 15);
    const words = options.map(([, name, value]) => (value ? `${name} 1` : name));
    await labelled(page, "Rules as a command").fill(
      `${process} ${words.join(" ")} --${process}-last`,
    );
    await says(page, "#rules footer .error", `unknown option \`${process}-last\``);
  }
});

check(
  "a chip leaves an expression whole",
  "#rules=walk+--prefer+'max(euclid,taxicab,3)'&count=9",
  async (page) => {
    await resting(page, 9);
    await button(page, "taxicab").click();
    await until(page, () =>
      /max\(euclid, ?taxicab, ?3\), ?taxicab/.test(document.getElementById("board").dataset.rules),
    );
  },
);

check("Back undoes Cancel", PAUSED, async (page) => {
  await resting(page, 5000);
  await button(page, "Cancel the run").click();
  await resting(page, 0);
  await page.goBack();
  await resting(page, 5000);
});

check(
  "a link that is copied during a run gives that picture",
  "#rules=place+knight+zebra&view=90,40,500",
  async (page) => {
    await showing(page, "place knight zebra");
    await button(page, "Export").click();
    await until(page, () => /count=\d{5}/.test(location.hash));
    await button(page, "Copy link").click();
    await says(page, "#export button", "Copied");
    await settled(page);
    const [link, cells, before] = [await clipboard(page), await count(page), await picture(page)];
    const other = await page.context().newPage();
    await other.goto(link);
    await resting(other, cells);
    assert.ok((await picture(other)) === before);
  },
);

check(
  "a far count shows its progress",
  "#rules=place+knight+--players+7&count=1e12&view=9e4,0,99",
  async (page) => {
    await says(page, "#remark", /Computing 1,000,000,000,000 cells: \d+%/);
    await button(page, "Pause").click();
    await settled(page);
    await until(page, () =>
      location.hash.includes(
        `count=${document.querySelector("#count b").textContent.replaceAll(",", "")}&`,
      ),
    );
  },
);

check("a copied link keeps its cell", `${PAUSED}&cell=1,0`, async (page) => {
  await heading(page, "Cell 1");
  await button(page, "Export").click();
  await button(page, "Copy link").click();
  await says(page, "#export button", "Copied");
  assert.match(await clipboard(page), /cell=1,0/);
  await button(page, "Close Export").click();
  await heading(page, "Cell 1");
});

check("a finished walk comes back at its end, with no replay", "#id=A328908", async (page) => {
  await showing(page, "walk --prefer taxicab,euclid --first 0");
  await button(page, "Jump to the trap").click();
  await linked(page, "count=1092366");
  await page.addInitScript(() => {
    const replace = history.replaceState.bind(history);
    globalThis.addresses = [];
    history.replaceState = (...parts) => (globalThis.addresses.push(parts[2]), replace(...parts));
  });
  await page.reload();
  await resting(page, 1092366);
  const addresses = await page.evaluate(() => globalThis.addresses);
  assert.ok(addresses.every((address) => address.includes("count=1092366")));
});

check(
  "a part of a link that makes no sense is reported",
  "#rules=walk&count=1,000",
  async (page) => {
    await says(page, "#notice", "count=1,000 is left out");
  },
);
