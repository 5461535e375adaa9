// A small line chart.

import { dot, html, svg } from "./dom.js";

const [WIDTH, HEIGHT, LEFT, BELOW] = [272, 150, 34, 18];
const SHORT = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 });

/**
 * Round values from 0 that part `most` into two to five steps.
 * @param {number} most
 */
function ticks(most) {
  const power = 10 ** Math.floor(Math.log10(most / 2));
  const step = Math.max(
    ([1, 2, 5].find((factor) => most / (factor * power) <= 5) ?? 10) * power,
    1,
  );
  return Array.from({ length: Math.floor(most / step) + 1 }, (_, k) => k * step);
}

/**
 * @param {import("./types.js").Plot} plot
 * @param {string[]} colors
 */
export function plotView({ title, unit, x, series }, colors) {
  const [right, top] = [Math.max(...x, 1), Math.max(...series.flatMap(({ y }) => y), 1)];
  /** @param {number} value */
  const across = (value) => (LEFT + (value / right) * (WIDTH - LEFT)).toFixed(1);
  /** @param {number} value */
  const down = (value) => ((1 - value / top) * (HEIGHT - BELOW - 4) + 4).toFixed(1);
  /** @param {number | null} player */
  const color = (player) => (player === null ? "#c8322b" : (colors[player - 1] ?? "#a09c94"));

  const lines = series.map(({ player, y }) => ({
    d: y.map((value, at) => `${at ? "L" : "M"}${across(x[at])} ${down(value)}`).join(""),
    stroke: color(player),
  }));
  const chart = svg(
    "svg",
    { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": title },
    ...ticks(top).flatMap((value) => [
      svg("line", { x1: LEFT, x2: WIDTH, y1: down(value), y2: down(value) }),
      svg(
        "text",
        { x: LEFT - 6, y: down(value), dy: 3, "text-anchor": "end" },
        SHORT.format(value) + unit,
      ),
    ]),
    ...ticks(right).map((value) =>
      svg(
        "text",
        { x: across(value), y: HEIGHT - 3, "text-anchor": "middle" },
        SHORT.format(value),
      ),
    ),
    ...lines.map(({ d }) => svg("path", { d, class: "halo" })),
    ...lines.map((line) => svg("path", line)),
  );
  const keys = series.map(({ name, player }) => html("li", {}, dot(color(player)), name));
  return [
    html("p", { class: "hint" }, title),
    chart,
    series.length > 1 && html("ul", { class: "legend" }, ...keys),
  ];
}
