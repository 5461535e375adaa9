// What the page shows of a run: the key, remarks, plots and panels.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";

import {
  button,
  count,
  download,
  heading,
  labelled,
  linked,
  part,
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

const keyRows = (page) =>
  page
    .locator("#key .players li")
    .evaluateAll((rows) =>
      rows.map((row) => [
        row.firstChild.style.getPropertyValue("--color"),
        ...[...row.children].slice(1).map((cell) => cell.textContent),
      ]),
    );

/** Whether all of an element is in the window, and nothing covers its middle. */
const inSight = (locator) =>
  locator.evaluate((element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const hit = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
    return (
      left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight && element.contains(hit)
    );
  });

check(
  "a placement has a key with the command line's counts",
  "#rules=place+knight+zebra&count=1e5",
  async (page) => {
    await resting(page, 1e5);
    const { pieces, empty } = JSON.parse(
      execFileSync(GAMBADO, "place knight zebra --cells 1e5 --json".split(" ")),
    );
    const figures = (count) => [count.toLocaleString("en-US"), `${(count / 1000).toFixed(1)}%`];
    assert.deepEqual(await keyRows(page), [
      ["#000000", "1", "knight", ...figures(pieces[0])],
      ["#e02020", "2", "zebra", ...figures(pieces[1])],
      ["#ffffff", "", "empty", ...figures(empty)],
    ]);
    assert.ok(await inSight(page.locator("#key")));
  },
);

check(
  "a colouring has a scale, and space a note",
  "#rules=mex+king+--board+cubic&count=900",
  async (page) => {
    await resting(page, 900);
    const { largest } = JSON.parse(
      execFileSync(GAMBADO, "mex king --board cubic --cells 900 --json".split(" ")),
    );
    assert.equal(await page.locator("#key .scale").textContent(), `value 0${largest}`);
    await says(page, "#key", "Only the layer z = 0");
    await button(page, "Place").click();
    await says(page, "#key:has(.players)", "Only the layer z = 0");
  },
);

check(
  "several walkers are all named",
  "#rules=walk+--piece+'knight+zebra'+--start+'1+2'&count=9",
  async (page) => {
    await heading(page, "A walk of knight and zebra");
    assert.equal(await labelled(page, "Piece of walker 2").inputValue(), "zebra");
    await says(page, "#key .players", "zebra");
    await button(page, "Remove walker 1").click();
    await showing(page, "walk --piece zebra --start 2");
    await type(labelled(page, "Piece"), "knight zebra");
    await showing(page, "walk --piece 'knight zebra' --start 2");
    assert.equal(await labelled(page, "Piece of walker 1").inputValue(), "knight");
  },
);

check("Play again leaves the trap", "#rules=walk&count=5", async (page) => {
  await resting(page, 5);
  await button(page, "Jump to the trap").click();
  await heading(page, "Cell 2084");
  await says(page, "#key", "trapping cells");
  await button(page, "Play again").click();
  await page.locator("#cell").waitFor({ state: "hidden" });
  await button(page, "Pause").click();
  await until(page, () => /count=/.test(location.hash) && !/view=|cell=/.test(location.hash));
  assert.ok((await count(page)) < 2015);
});

check(
  "a fault of the rules has its caret",
  "#rules=walk+--prefer+100/(x-5)%2Bnumber",
  async (page) => {
    await says(page, "#remark", "Stopped");
    const [text, caret] = await page.locator("#remark").evaluate((remark) => {
      const where = (letter) => {
        const [range, at] = [new Range(), remark.textContent.lastIndexOf(letter)];
        range.setStart(remark.firstChild, at);
        range.setEnd(remark.firstChild, at + 1);
        return range.getBoundingClientRect().toJSON();
      };
      return [where("/"), where("^")];
    });
    assert.ok(
      caret.top > text.top && Math.abs(caret.left - text.left) < 40,
      JSON.stringify([text, caret]),
    );
  },
);

check("terms are plotted on titled axes, and saved", "#id=A316667&count=99", async (page) => {
  await resting(page, 99);
  await button(page, "Plot").click();
  await says(page, "#plot .chart", /movedistance/);
  await labelled(page, "What to plot").selectOption("A316667");
  await type(labelled(page.locator("#plot"), "Terms"), "3000");
  await says(page, "#plot", "Term 2016 is the last");
  await says(page, "#plot .chart", /na\(n\)/);
  const { bytes } = await download(page, "Save as SVG");
  assert.match(String(bytes), /^<svg xmlns.*The terms of A316667: walk/);
  assert.ok(String(bytes).match(/h0/g).length > 1500);
  assert.equal((await download(page, "Save as PNG")).bytes.toString("latin1", 1, 4), "PNG");

  await labelled(page, "What to plot").selectOption("own");
  await type(labelled(page.locator("#plot"), "View, as for --show"), "cells | x");
  await labelled(page, "The terms of cells | x").waitFor();
  await linked(page, "show=cells+%7C+x");
});

for (const [width, height] of [
  [844, 390],
  [390, 844],
]) {
  check(
    `Plot leaves room, and closes, at ${width} x ${height}`,
    "#rules=place+knight+--players+7&count=9999",
    async (page) => {
      await resting(page, 9999);
      await button(page, "Plot").click();
      await page.locator("#plot .chart").waitFor();
      const room = await page.locator("#room").boundingBox();
      assert.ok(Math.min(room.width, room.height) > 250, JSON.stringify(room));
      assert.ok(await inSight(page.locator("#key")));
      assert.ok(await inSight(button(page, "Close Plot")));
      await button(page, "Close Plot").click();
      assert.ok(await page.locator("#plot").isHidden());
    },
    { viewport: { width, height } },
  );
}

check(
  "every panel has room with 64 players",
  "#rules=place+knight+--players+64&count=999&cell=3,1",
  async (page) => {
    await heading(page, "Cell 28");
    await button(page, "Plot").click();
    await page.locator("#plot .chart").waitFor();
    await page.getByText("More", { exact: true }).click();
    for (const id of ["#key", "#cell", "#plot"]) {
      assert.ok((await page.locator(id).boundingBox()).height > 180, id);
    }
    assert.ok(await inSight(labelled(page, "Rules as a command")));
  },
  { viewport: { width: 1280, height: 800 } },
);

check(
  "the Tab key makes few stops, and the focus is never lost",
  "#rules=place+knight+--players+5&count=9",
  async (page) => {
    await resting(page, 9);
    const focused = () => page.evaluate(() => document.activeElement.ariaLabel);
    const stopsTo = async (label) => {
      let stops = 0;
      for (; (await focused()) !== label && stops < 50; stops++) await page.keyboard.press("Tab");
      return stops;
    };
    await button(page, "Export").press("Enter");
    assert.ok((await stopsTo("Copy command")) <= 11);
    await page.keyboard.press("Escape");
    assert.equal(await focused(), "Export");

    await button(page, "Moves of player 1 on a grid").press("Enter");
    assert.ok((await stopsTo("Piece of player 2")) <= 5);
    await button(page, "Leap 1,2").press("ArrowDown");
    assert.equal(await focused(), "Leap 1,1");
    await button(page, "Remove player 5").press("Enter");
    await showing(page, "place knight --players 4");
    assert.equal(await focused(), "Remove player 4");
  },
);

check("the gallery's cards are searched, and it keeps its place", "", async (page) => {
  const search = labelled(page, "Search the catalogue");
  await type(search, "colouring");
  await says(page, "#results .card", "The queen's colouring");
  await type(search, "rock paper");
  await says(page, "#results .card", "Rock, paper, scissors");
  await search.clear();
  const card = page.locator("#sections .card", { hasText: "On a diamond" });
  await card.scrollIntoViewIfNeeded();
  const scrolled = await page.evaluate(() => scrollY);
  await card.click();
  await showing(page, "walk --board diamond");
  await page.goBack();
  await card.waitFor();
  assert.ok(scrolled > 500);
  assert.equal(await page.evaluate(() => scrollY), scrolled);
});

check("a card grows to its count, and stops", "", async (page) => {
  await page.locator(".card", { hasText: "One knight" }).click();
  await resting(page, 6561);
  await linked(page, "count=6561");
  await settled(page);
  assert.equal(part(page, "grow"), null);
});
