// The main paths through the page.

import assert from "node:assert/strict";
import { execFileSync, execSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";

import {
  TWO,
  button,
  colorAt,
  count,
  download,
  heading,
  labelled,
  linked,
  setUp,
  settled,
  showing,
  type,
  until,
} from "../harness.js";
import { GAMBADO } from "../hosts.js";

const folder = mkdtempSync(join(tmpdir(), "gambado-"));
after(() => rmSync(folder, { recursive: true }));
const { check } = setUp();

const view = (page) =>
  page
    .url()
    .match(/view=([^&]*)/)[1]
    .split(",")
    .map(Number);

check("each gallery entry has a picture, and opens", "", async (page) => {
  await page.locator(".card").first().waitFor();
  const cards = await page.locator(".card").all();
  assert.ok(cards.length >= 24);
  for (const card of cards) {
    await card.scrollIntoViewIfNeeded();
    await card.locator("img[src]").evaluate((image) => image.decode());
    const title = await card.locator("h3").textContent();
    await card.click();
    await until(page, (title) => document.title.startsWith(title), title);
    await until(page, () => {
      const board = document.getElementById("board");
      const { data } = board.getContext("2d").getImageData(0, 200, board.width, 300);
      const pixels = new Uint32Array(data.buffer);
      return board.dataset.rules && pixels.some((pixel) => pixel !== pixels[0]);
    });
    await page.goBack();
  }
  assert.ok(await page.locator("#notice").isHidden());
});

check("the catalogue is searched, and names the rules", "", async (page) => {
  await type(labelled(page, "Search the catalogue"), "trapped knight");
  await page.locator("#results li a", { hasText: /^A316667/ }).click();
  await showing(page, "walk");
  await page.getByRole("button", { name: /The rules of A316667/ }).click();
  await page.locator("#sequences a", { hasText: "A316667" }).waitFor();
});

check("rules are edited, and Back undoes it", "#v=1&rules=place+knight+knight", async (page) => {
  await showing(page, TWO);
  const piece = labelled(page, "Piece of player 2");
  await type(piece, "nite");
  await page.locator("[data-flag=pieces]", { hasText: "did you mean `knight`?" }).waitFor();
  assert.equal(await piece.getAttribute("aria-invalid"), "true");
  await type(piece, "zebra");
  await showing(page, "place knight zebra");

  await button(page, "Moves of player 1 on a grid").click();
  await button(page, "Leap 1,1").click();
  await showing(page, "place knight+ferz zebra");
  await button(page, "Player 1 is blocked by player 1").click();
  await showing(page, "place knight+ferz zebra --blocked-by 11,10");
  await button(page, "Add a player").click();
  await showing(page, "place knight+ferz zebra zebra --blocked-by 111,101,110");
  await page.goBack();
  await showing(page, "place knight+ferz zebra --blocked-by 11,10");

  await button(page, "Walk").click();
  await showing(page, "walk");
  await button(page, "taxicab").click();
  await showing(page, "walk --prefer taxicab");
  await labelled(page, "Board").selectOption("hex");
  await showing(page, "walk --prefer taxicab --board hex");
});

check("a run pauses, steps, goes on and is cancelled", "#rules=place+knight", async (page) => {
  await showing(page, "place knight");
  await button(page, "Pause").click();
  await button(page, "Cancel the run").click();
  await linked(page, "count=0");
  await settled(page);
  for (const cell of [0, 1, 2]) {
    await button(page, "Step").click();
    await heading(page, `Cell ${cell}`);
    assert.equal(await count(page), cell + 1);
  }
  await button(page, "Go on").click();
  await until(page, () => document.querySelector("#count b").textContent.length > 3);
});

check(
  "a known cell has its number and colour, before and after a reload",
  "#v=1&rules=place+knight+knight&count=1000000&view=1,0,1024",
  async (page) => {
    await settled(page);
    await page.locator("#board").focus();
    for (let times = 0; times < 7; times++) await page.keyboard.press("+");
    await linked(page, "view=1,0,8");
    await page.keyboard.press("Enter");
    await heading(page, "Cell 1");
    await labelled(page, "Colour of player 1").fill("#0000ff");
    await linked(page, "colors=0000ff");
    // The second player takes cell 1, and the first takes cell 2 above it. Cells are 87.5 pixels wide.
    await page.mouse.click(550, 350 - 87);
    await linked(page, "cell=1,1");
    const red = await labelled(page, "Colour of player 2").inputValue();
    const url = page.url();
    for (const reload of [false, true]) {
      if (reload) await page.reload();
      await heading(page, "Cell 2");
      await settled(page);
      assert.equal(await colorAt(page, 550 - 25, 350 + 28), red);
      assert.equal(await colorAt(page, 550 - 25, 350 - 87 - 28), "#0000ff");
      assert.match(await page.locator("#cell .headline").textContent(), /^Player 1's knight/);
      assert.equal(await count(page), 1e6);
      assert.equal(page.url(), url);
    }
  },
);

check("the mouse pans and zooms", "#rules=mex+king&count=900&view=0,0,70", async (page) => {
  await settled(page);
  await page.mouse.move(550, 350);
  await page.mouse.down();
  await page.mouse.move(650, 400);
  await page.mouse.up();
  await linked(page, "view=-10,5,70");
  await page.mouse.wheel(0, -240);
  await linked(page, "view=-5,2.5,35");
});

check(
  "a phone pinches and taps, and has room for everything",
  "#rules=place+knight+knight&count=900&view=0,0,40",
  async (page) => {
    await settled(page);
    const screen = await page.context().newCDPSession(page);
    const touch = (type, ...across) =>
      screen.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: across.map((x, id) => ({ x, y: 350, id })),
      });
    await touch("touchStart", 150, 210);
    await touch("touchMove", 120, 240);
    await touch("touchEnd");
    await linked(page, ",20");
    assert.deepEqual(view(page).map(Math.abs), [0, 0, 20]);
    await page.touchscreen.tap(180, 350);
    await heading(page, "Cell 0");
    await button(page, "Rules").tap();
    const faulty = await page.locator("button, input, select, a").evaluateAll((controls) =>
      controls
        .filter((control) => control.checkVisibility())
        .filter((control) => {
          const { left, right } = control.getBoundingClientRect();
          const name = control.ariaLabel || control.textContent || control.labels?.length;
          return left < 0 || right > innerWidth || !name;
        })
        .map((control) => control.cloneNode().id || control.className),
    );
    assert.deepEqual(faulty, []);
  },
  { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true },
);

check("a walk jumps to its trap, winds back and plots", "#rules=walk&count=5", async (page) => {
  await settled(page);
  await button(page, "Jump to the trap").click();
  await heading(page, "Cell 2084");
  await page.getByText("Trapped after 2015 moves").waitFor();
  await labelled(page, "Move").fill("100");
  await page.getByText("Not visited in the first 100 moves.").waitFor();
  await button(page, "Plot").click();
  await page.getByRole("img", { name: "Distance from the origin by move" }).waitFor();
});

check("exports match the command line", "#id=A396167&count=2601", async (page) => {
  await settled(page);
  await button(page, "Export").click();
  const terms = labelled(page.locator("#export"), "Terms");
  await type(terms, "many");
  await button(page, "Save b-file").click();
  await page.locator("#export .error", { hasText: "`many` is not an integer" }).waitFor();
  await type(terms, "500");
  const file = await download(page, "Save b-file");
  assert.equal(file.name, "b396167.txt");
  assert.deepEqual(file.bytes, execFileSync(GAMBADO, ["seq", "A396167", "--terms", "500"]));

  const picture = await download(page, "Save PNG");
  const command = await page.locator("#export .command").textContent();
  execSync(command.replace("gambado", '"$GAMBADO"'), { cwd: folder, env: { GAMBADO } });
  assert.ok(picture.bytes.equals(readFileSync(join(folder, "picture.png"))));
});

const MARKUP = "<img src=x onerror=alert(1)>";
check(
  "text in a link stays text",
  `#rules=walk+--board+'${encodeURIComponent(MARKUP)}'`,
  async (page) => {
    await page.locator(".error", { hasText: MARKUP }).waitFor();
    await page.evaluate((markup) => (location.hash = `v=${markup}`), MARKUP);
    await page.locator("#notice", { hasText: "This link has version <img" }).waitFor();
    assert.equal(await page.locator("img[src^=x]").count(), 0);
  },
);

check(
  "the theme follows the system until it is switched",
  "#rules=walk&count=5",
  async (page) => {
    await settled(page);
    // A cell is drawn there, and blending may round its last digit.
    assert.match(await colorAt(page, 2, 2), /^#1.1.2.$/);
    await button(page, "Switch between light and dark").click();
    await page.reload();
    await settled(page);
    assert.match(await colorAt(page, 2, 2), /^#e.e.[de].$/);
  },
  { colorScheme: "dark" },
);
