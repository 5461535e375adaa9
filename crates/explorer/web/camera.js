// Which part of the plane the window shows, and the glide from one part to another.

import { FARTHEST } from "./link.js";

/** @import { Box, Point } from "./types.js" */
/** @typedef {{x: number, y: number, unit: number}} View The centre, and the cells in a CSS pixel. */

const CLOSEST = 1 / 240;
const WIDEST = 1e7;
/** The milliseconds in which a glide covers 63% of what is left. */
const GLIDE = 70;

/** @type {(value: number, low: number, high: number) => number} */
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

export class Camera {
  /** @type {View} */
  now = { x: 0, y: 0, unit: 1 / 16 };
  /** @type {View} */
  goal = this.now;
  width = 1;
  height = 1;
  #still = matchMedia("(prefers-reduced-motion: reduce)");

  /**
   * @param {View} view
   * @param {boolean} glide
   */
  move({ x, y, unit }, glide) {
    const far = 2 * FARTHEST;
    this.goal = {
      x: clamp(x, -far, far),
      y: clamp(y, -far, far),
      unit: clamp(unit, CLOSEST, WIDEST),
    };
    if (!glide || this.#still.matches) this.now = this.goal;
  }

  /**
   * Drags the plane by some pixels.
   * @param {number} right
   * @param {number} down
   * @param {boolean} glide
   */
  pan(right, down, glide) {
    const { x, y, unit } = this.goal;
    this.move({ x: x - right * unit, y: y + down * unit, unit }, glide);
  }

  /**
   * Magnifies about a pixel, which stays where it is.
   * @param {number} factor
   * @param {boolean} glide
   * @param {Point} pixel
   */
  zoom(factor, glide, pixel = [this.width / 2, this.height / 2]) {
    const unit = clamp(this.goal.unit / factor, CLOSEST, WIDEST);
    this.put(this.toPlane(pixel, this.goal), pixel, unit, glide);
  }

  /**
   * Puts a point of the plane under a pixel.
   * @param {Point} point
   * @param {Point} pixel
   * @param {number} unit
   * @param {boolean} glide
   */
  put([x, y], [across, down], unit, glide) {
    this.move(
      { x: x - (across - this.width / 2) * unit, y: y + (down - this.height / 2) * unit, unit },
      glide,
    );
  }

  /**
   * Shows all of `bounds` inside a rectangle of the window.
   * @param {Box} bounds
   * @param {DOMRect} room
   * @param {boolean} glide
   */
  fit([left, bottom, right, top], room, glide) {
    const unit = Math.max((right - left) / room.width, (top - bottom) / room.height, 1 / 56);
    this.put(
      [(left + right) / 2, (bottom + top) / 2],
      [room.x + room.width / 2, room.y + room.height / 2],
      unit,
      glide,
    );
  }

  /**
   * Glides on. Centre and unit move by the same share, which keeps a zoom's pixel in place.
   * @param {number} elapsed Milliseconds.
   * @returns Whether there is further to go.
   */
  advance(elapsed) {
    const { now, goal } = this;
    const left = Math.exp(-elapsed / GLIDE);
    const [x, y, unit] = [now.x - goal.x, now.y - goal.y, now.unit - goal.unit].map(
      (gap) => gap * left,
    );
    const arrived = Math.hypot(x, y, unit * this.width) < goal.unit / 2;
    this.now = arrived ? goal : { x: goal.x + x, y: goal.y + y, unit: goal.unit + unit };
    return !arrived;
  }

  /**
   * @param {Point} pixel
   * @returns {Point}
   */
  toPlane([across, down], { x, y, unit } = this.now) {
    return [x + (across - this.width / 2) * unit, y - (down - this.height / 2) * unit];
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {Point}
   */
  toPixel(x, y) {
    const { now } = this;
    return [this.width / 2 + (x - now.x) / now.unit, this.height / 2 - (y - now.y) / now.unit];
  }

  /**
   * What the window will show when the glide is over, with a margin of some pixels.
   * @returns {Box}
   */
  box(margin = 0) {
    const { x, y, unit } = this.goal;
    const [across, up] = [this.width, this.height].map((side) => (side / 2 + margin) * unit);
    return [x - across, y - up, x + across, y + up];
  }

  /** The view as a link holds it, which suits a window of any size. */
  get link() {
    const { x, y, unit } = this.goal;
    const span = unit * Math.min(this.width, this.height);
    return [Number(x.toFixed(2)), Number(y.toFixed(2)), Number(span.toPrecision(5))];
  }

  set link([x, y, span]) {
    this.move({ x, y, unit: span / Math.min(this.width, this.height) }, false);
  }
}
