// Exports say that they are done only when they are.

import assert from "node:assert/strict";

import { button, download, heading, labelled, resting, says, setUp, type } from "../harness.js";

const { check } = setUp();

check("nothing is saved from no run", "#rules=place+unicorn", async (page) => {
  await heading(page, "No rules yet");
  await button(page, "Export").click();
  await button(page, "Save PNG").click();
  await says(page, "#export .error", "No run is on show");
});

check("a b-file says where its terms end", "#id=A316667&count=9", async (page) => {
  await resting(page, 9);
  await button(page, "Export").click();
  const { bytes } = await download(page, "Save b-file");
  assert.ok(String(bytes).endsWith("\n2016 2084\n"));
  await says(page, "#export", "Term 2016 is the last: the sequence ends.");
  await labelled(page, "Sequence").selectOption("own");
  await type(labelled(page.locator("#export"), "View, as for --show"), "cells | where x > 99");
  await button(page, "Save b-file").click();
  await says(page, "#export .error", "Nothing was saved. There is no term 1");
});

check(
  "an endless export is cancelled, and the page goes on",
  "#rules=place+knight&count=9&show=owner|where+owner>2",
  async (page) => {
    await resting(page, 9);
    await button(page, "Export").click();
    await button(page, "Save b-file").click();
    await button(page, "Step").click();
    await resting(page, 10);
    await button(page, "Export").click();
    await page.waitForTimeout(700);
    await button(page, "Working… Cancel").click();
    await button(page, "Save b-file").waitFor();
  },
);

check("a double click saves one file, and makes two steps", "#rules=walk&count=9", async (page) => {
  await resting(page, 9);
  let files = 0;
  page.on("download", () => files++);
  await button(page, "Export").click();
  await download(page, () => button(page, "Save PNG").dblclick());
  await button(page, "Step").dblclick();
  await resting(page, 11);
  assert.equal(files, 1);
});

for (const [colorScheme, paper] of [
  ["light", [0xec, 0xe8, 0xdf]],
  ["dark", [0x1b, 0x1d, 0x23]],
]) {
  check(
    `a picture has the page's ${colorScheme} colours and marks`,
    "#rules=walk&count=2015",
    async (page) => {
      await resting(page, 2015);
      await says(page, "#key", "trapped on");
      await button(page, "Export").click();
      const { bytes } = await download(page, "Save PNG");
      const [corner, ...missing] = await page.evaluate(
        async (file) => {
          const image = await createImageBitmap(new Blob([new Uint8Array(file)]));
          const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
          pen.drawImage(image, 0, 0);
          const { data } = pen.getImageData(0, 0, image.width, image.height);
          const pixels = new Set(new Uint32Array(data.buffer));
          const marks = [...document.querySelectorAll("#key .marks path")].map((path) =>
            path.getAttribute("stroke"),
          );
          const drawn = (color) =>
            pixels.has(parseInt(`ff${color.match(/\w\w/g).reverse().join("")}`, 16));
          return [[...data.slice(0, 3)], ...marks.filter((color) => !drawn(color))];
        },
        [...bytes],
      );
      assert.deepEqual([corner, missing], [paper, []]);
    },
    { colorScheme },
  );
}
