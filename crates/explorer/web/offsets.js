// A grid on which a piece's leaps are clicked on and off.

import { arrowGrid, html } from "./dom.js";

/** @import { Piece, Point } from "./types.js" */

const RADIUS = 5;

/**
 * An offset in all its orientations, each as `x,y`.
 * @param {Point} offset
 * @param {boolean} hex
 */
function images([x, y], hex) {
  const found = new Set();
  for (let turn = 0; turn < 6; turn++) {
    found.add(`${x},${y}`).add(`${y},${x}`);
    [x, y] = [-y, hex ? x + y : x];
  }
  return /** @type {string[]} */ ([...found]);
}

/** @type {(text: string) => Point} */
const point = (text) => /** @type {Point} */ (text.split(",").map(Number));

/**
 * Terms for a set of offsets: one for each offset that comes in all its orientations, and a one-way
 * term for each of the rest.
 * @param {Set<string>} offsets
 * @param {boolean} hex
 * @param {[string, string]} prefixes
 */
function terms(offsets, hex, [everyWay, oneWay]) {
  const left = new Set(offsets);
  const spelled = [];
  for (const offset of left) {
    const family = images(point(offset), hex);
    const whole = family.every((image) => offsets.has(image));
    if (whole) family.forEach((image) => left.delete(image));
    spelled.push((whole ? everyWay : oneWay) + offset);
  }
  return spelled;
}

/**
 * @param {Piece} piece
 * @param {string} lattice
 * @param {{on: boolean}} mirror Whether a click goes for all orientations.
 * @param {(piece: string) => void} changed
 */
export function offsetGrid(piece, lattice, mirror, changed) {
  const hex = lattice === "hex";
  const [leaps, rides] = [piece.leaps, piece.rides].map((offsets) => new Set(offsets.map(String)));
  const ridden = new Set(
    piece.rides.flatMap(([x, y]) => [1, 2, 3, 4, 5].map((k) => `${k * x},${k * y}`)),
  );

  /** @param {string} offset */
  const toggle = (offset) => {
    const set = rides.has(offset) ? rides : leaps;
    const on = !set.has(offset);
    for (const image of mirror.on ? images(point(offset), hex) : [offset])
      set[on ? "add" : "delete"](image);
    changed(
      [...terms(rides, hex, ["rider:", "ray:"]), ...terms(leaps, hex, ["", "to:"])].join("+"),
    );
    for (const button of grid.querySelectorAll("button")) mark(button);
  };
  /** @param {HTMLButtonElement} button */
  const mark = (button) => {
    button.ariaPressed = String(leaps.has(button.value) || rides.has(button.value));
    return button;
  };

  const grid = html("div", { class: `offsets ${lattice}`, role: "group", "aria-label": "Leaps" });
  for (let y = RADIUS; y >= -RADIUS; y--) {
    const row = grid.appendChild(html("div"));
    for (let x = -RADIUS; x <= RADIUS; x++) {
      if (hex && Math.abs(x + y) > RADIUS) continue;
      const value = `${x},${y}`;
      row.append(
        mark(
          html("button", {
            value,
            title: value,
            "aria-label": `Leap ${value}`,
            class: ridden.has(value) ? "ridden" : null,
            "aria-disabled": x || y ? null : true,
            click: () => (x || y) && toggle(value),
          }),
        ),
      );
    }
  }
  arrowGrid([...grid.children].map((row) => [...row.querySelectorAll("button")]));
  const box = html("input", {
    type: "checkbox",
    checked: mirror.on ? "" : null,
    change: () => (mirror.on = !mirror.on),
  });
  return [grid, html("label", { class: "row hint" }, box, "In all directions at once")];
}
