// After the server or the worker is lost, each control does what it was asked to.

import assert from "node:assert/strict";

import {
  button,
  download,
  heading,
  labelled,
  resting,
  setUp,
  showing,
  type,
  until,
} from "../harness.js";

const { shared, check } = setUp();

/** Loses a paused run, and uses a control before anything is back. */
function checkLost(name, rules, use, then) {
  check(name, `#rules=${rules}&count=1000`, async (page) => {
    await resting(page, 1000);
    if (rules === "walk")
      await until(page, () => document.getElementById("scrubber").max === "2015");
    await button(page, "Export").click();
    const saved = download(page, () => {});
    saved.catch(() => {});
    await shared.host.lose(page, () => use(page));
    await then(page, saved);
    assert.ok(await page.locator("#offline").isHidden());
    assert.ok(await page.locator("#notice").isHidden());
  });
}

checkLost(
  "Go on goes past the old count",
  "place+knight+zebra",
  (page) => button(page, "Go on").click(),
  (page) => until(page, () => document.querySelector("#count b").textContent.length > 5),
);

checkLost(
  "Trap comes to the trap",
  "walk",
  (page) => button(page, "Jump to the trap").click(),
  (page) => heading(page, "Cell 2084"),
);

checkLost(
  "Save PNG saves",
  "place+knight+zebra",
  (page) => button(page, "Save PNG").click(),
  async (page, saved) => assert.equal((await saved).name, "knight-and-zebra.png"),
);

checkLost(
  "a click explains its cell",
  "place+knight+zebra",
  (page) => page.mouse.click(550, 350),
  (page) => heading(page, /^Cell \d+$/),
);

checkLost(
  "an edit stays",
  "walk",
  (page) => type(labelled(page, "Piece"), "camel"),
  async (page) => {
    await showing(page, "walk --piece camel");
    assert.equal(await labelled(page, "Piece").inputValue(), "camel");
    assert.equal(await page.locator("#rules .error:visible").count(), 0);
  },
);

checkLost(
  "the scrubber and the count agree",
  "walk",
  (page) => labelled(page, "Move").fill("1500"),
  async (page) => {
    await resting(page, 1500);
    assert.equal(await labelled(page, "Move").inputValue(), "1500");
  },
);
