// The marks on a walk, in the shapes and colours that `gambado draw` gives them.

import { svg } from "./dom.js";

/** @typedef {"start" | "end" | "trapped on" | "trapping cells" | "lowest unvisited"} Mark */

/** @param {number} radius */
const circle = (radius) =>
  `M${-radius} 0a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;

/** @type {Record<Mark, {path: string, light: string, dark?: string, solid?: boolean}>} Of radius 1. */
const MARKS = {
  start: { path: circle(0.85), light: "#2fe08a", solid: true },
  end: { path: "M-.7-.7h1.4v1.4h-1.4z", light: "#ff2d3d", solid: true },
  "trapped on": { path: "M-.7-.7.7.7M-.7.7.7-.7", light: "#ff2d3d" },
  "trapping cells": { path: circle(0.7), light: "#0090c0", dark: "#5fe0ff" },
  "lowest unvisited": { path: "M1.1 0 0 1.1-1.1 0 0-1.1z", light: "#1c1c22", dark: "#f4f4f6" },
};

/** @param {string} color As `#rrggbb`. */
export function isLight(color) {
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));
  return 0.3 * red + 0.59 * green + 0.11 * blue > 140;
}

/**
 * @param {Mark} mark
 * @param {string} backdrop
 */
function styleOf(mark, backdrop) {
  const { path, light, dark = light, solid = false } = MARKS[mark];
  return { path, solid, color: isLight(backdrop) ? light : dark };
}

/**
 * @param {Mark} mark
 * @param {string} backdrop
 */
export function markIcon(mark, backdrop) {
  const { path, color, solid } = styleOf(mark, backdrop);
  const shape = { d: path, stroke: color, "stroke-width": 0.4, fill: solid ? color : "none" };
  return svg("svg", { viewBox: "-1.4 -1.4 2.8 2.8", "aria-hidden": true }, svg("path", shape));
}

/**
 * Draws a mark of radius 1 at the pen's origin.
 * @param {CanvasRenderingContext2D} pen
 * @param {Mark} mark
 * @param {string} backdrop
 * @param {boolean} hollow Whether it is a ring, which leaves the cell's number legible.
 */
export function drawMark(pen, mark, backdrop, hollow) {
  const { path, color, solid } = styleOf(mark, backdrop);
  const shape = new Path2D(hollow && mark !== "lowest unvisited" ? circle(1) : path);
  const width = hollow ? 0.16 : 0.36;
  [pen.strokeStyle, pen.lineWidth] = [backdrop, 2.4 * width];
  pen.stroke(shape);
  [pen.strokeStyle, pen.fillStyle, pen.lineWidth] = [color, color, width];
  pen.stroke(shape);
  if (solid && !hollow) pen.fill(shape);
}
