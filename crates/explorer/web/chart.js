// A chart with titled axes, as an SVG that needs no style sheet, so that it can be saved.

import { svg } from "./dom.js";

/**
 * @typedef {object} Chart
 * @property {string} title
 * @property {[string, string]} axes The titles of x and y.
 * @property {boolean} [dots] Whether the points are separate terms, and no curve.
 * @property {number[]} x
 * @property {{name: string, color: string, dashed?: boolean, y: number[]}[]} series
 */
/** @typedef {{width: number, height: number, paper: string, ink: string, standalone: boolean}} Style */

/** @param {number[]} values */
function extent(values) {
  return values.reduce(
    ([low, high], at) => [Math.min(low, at), Math.max(high, at)],
    [Infinity, -Infinity],
  );
}

/**
 * An axis over some values, and over 0 if that is not far away. It has round ticks, with labels.
 * @param {number[]} values
 * @param {[number, number]} pixels Where its ends are.
 */
function axis(values, [from, to]) {
  let [low, high] = values.length ? extent(values) : [0, 1];
  if (low > 0 && low < 0.9 * high) low = 0;
  if (high - low < Math.max(1, Math.abs(high) * 1e-12))
    high = low + Math.max(1, Math.abs(high) * 1e-3);
  const power = 10 ** Math.floor(Math.log10((high - low) / 2));
  const factor = [1, 2, 5].find((factor) => (high - low) / (factor * power) <= 5) ?? 10;
  const step = Math.max(factor * power, 1);
  const digits = Math.ceil(Math.log10(Math.max(-low, high, 1) / step)) + 2;
  const format = new Intl.NumberFormat("en-US", {
    notation: Math.max(-low, high) < 1e15 ? "compact" : "scientific",
    maximumSignificantDigits: Math.min(Math.max(digits, 3), 15),
  });
  const first = Math.ceil(low / step);
  const ticks = Array.from(
    { length: Math.floor(high / step) - first + 1 },
    (_, k) => (first + k) * step,
  );
  /** @param {number} value */
  const at = (value) => Number((from + ((value - low) / (high - low)) * (to - from)).toFixed(1));
  return { at, ticks: ticks.map((tick) => ({ pixel: at(tick), label: format.format(tick + 0) })) };
}

/**
 * @param {Chart} chart
 * @param {Style} style A chart that stands alone has its title, its paper and a legend.
 */
export function drawChart(
  { title, axes, dots, x, series },
  { width, height, paper, ink, standalone },
) {
  const size = standalone ? 13 : 10;
  const top = standalone ? 44 : 6;
  const bottom = height - 3.2 * size;
  const up = axis(
    series.flatMap(({ y }) => y),
    [bottom, top],
  );
  const left = size * (2.2 + 0.6 * Math.max(...up.ticks.map(({ label }) => label.length), 1));
  const right = width - 1.5 * size;
  const across = axis(x, [left, right]);
  const legend = standalone && series.length > 1 ? series : [];
  const columns = Math.floor(width / 130);
  const fullHeight = height + Math.ceil(legend.length / columns) * 20 + (legend.length ? 10 : 0);

  /** @type {(text: string, x: number, y: number, more?: Record<string, string | number>) => Element} */
  const write = (text, x, y, more = {}) =>
    svg("text", { x, y, fill: ink, "text-anchor": "middle", ...more }, text);
  const marks = series.flatMap(({ color, dashed, y }) => {
    const points = y.map((value, at) => `${across.at(x[at])} ${up.at(value)}`);
    const d = dots
      ? [...new Set(points)].map((point) => `M${point}h0`).join("")
      : points.map((point, at) => (at ? "L" : "M") + point).join("");
    const thickness = (size / 7) * (dots && x.length < 300 ? 2 : 1);
    const line = { d, fill: "none", "stroke-linecap": "round", "stroke-linejoin": "round" };
    const dashes = { "stroke-dasharray": dashed ? "2 4" : null };
    // The halo shows a player whose colour is near the paper's.
    const halo = { stroke: ink, "stroke-opacity": 0.45, "stroke-width": thickness + 1 };
    return [
      !dots && svg("path", { ...line, ...dashes, ...halo }),
      svg("path", { ...line, ...dashes, class: "data", stroke: color, "stroke-width": thickness }),
    ];
  });
  const keys = legend.flatMap(({ name, color, dashed }, at) => {
    const [x, y] = [left + (at % columns) * 120, height + 12 + Math.floor(at / columns) * 20];
    const sample = {
      d: `M${x} ${y - 4}h20`,
      stroke: color,
      "stroke-width": 3,
      "stroke-dasharray": dashed ? "3 3" : null,
    };
    return [svg("path", sample), write(name, x + 26, y, { "text-anchor": "start" })];
  });
  const frame = { viewBox: `0 0 ${width} ${fullHeight}`, width, height: fullHeight };
  return svg(
    "svg",
    {
      ...frame,
      class: "chart",
      role: "img",
      "aria-label": title,
      "font-size": size,
      "font-family": "sans-serif",
    },
    standalone && svg("rect", { width, height: fullHeight, fill: paper }),
    standalone &&
      write(title, width / 2, 26, { "font-size": Math.min(16, (1.8 * width) / title.length) }),
    ...up.ticks.flatMap(({ pixel, label }) => [
      svg("path", { d: `M${left} ${pixel}H${right}`, stroke: ink, "stroke-opacity": 0.2 }),
      write(label, left - 6, pixel + size / 3, { "text-anchor": "end" }),
    ]),
    ...across.ticks.map(({ pixel, label }) => write(label, pixel, bottom + 1.4 * size)),
    write(axes[0], (left + right) / 2, height - 0.4 * size),
    write(axes[1], -(top + bottom) / 2, 1.1 * size, { transform: "rotate(-90)" }),
    ...marks,
    ...keys,
  );
}
