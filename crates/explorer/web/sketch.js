// What is drawn as shapes over the tiles: cells with their numbers, a walk's path, and marks.

import { drawMark, isLight } from "./marks.js";

/** @import { Camera } from "./camera.js" */
/** @import { Explanation, NumberedCell, Point, Progress, Run } from "./types.js" */

/** Cells this many pixels wide show their numbers. */
export const LEGIBLE = 22;

const FONT = '-apple-system, "Segoe UI", Inter, Roboto, Arial, sans-serif';
const SQUARE = [
  [-0.5, -0.5],
  [0.5, -0.5],
  [0.5, 0.5],
  [-0.5, 0.5],
];
const HEXAGON = [1, 3, 5, 7, 9, 11].map((k) =>
  [Math.cos, Math.sin].map((part) => part((k * Math.PI) / 6) / Math.sqrt(3)),
);

/**
 * Black or white, whichever reads better on a colour.
 * @param {string} color
 */
const inkOn = (color) => (isLight(color) ? "#000000c0" : "#fffffff0");

/**
 * The colour of a share of a walk's moves. Each of several walkers keeps to a part of the map, as
 * in `gambado draw`.
 * @param {string[]} ramp
 * @param {number} share
 * @param {number} walker From 0.
 * @param {number} walkers
 */
export function colorAlong(ramp, share, walker, walkers) {
  return ramp[Math.round(((walker + 0.45 * share) / (walkers - 0.55)) * (ramp.length - 1))];
}

export class Sketch {
  /**
   * @param {CanvasRenderingContext2D} pen It works in CSS pixels.
   * @param {Camera} camera
   * @param {Run} run
   * @param {string} backdrop
   */
  constructor(pen, camera, run, backdrop) {
    this.pen = pen;
    this.camera = camera;
    this.run = run;
    this.backdrop = backdrop;
    /** The width of a cell in pixels. */
    this.size = 1 / camera.now.unit;
    pen.lineJoin = pen.lineCap = "round";
  }

  /**
   * @param {Point} pixel
   * @param {number} size
   */
  #outline([across, down], size) {
    this.pen.beginPath();
    for (const [x, y] of this.run.lattice === "hex" ? HEXAGON : SQUARE) {
      this.pen.lineTo(across + x * size, down + y * size);
    }
    this.pen.closePath();
  }

  /**
   * The cells in the window, each with its pixel.
   * @param {NumberedCell[]} cells
   */
  *#visible(cells) {
    const { camera, size } = this;
    if (size < LEGIBLE * 0.7) return;
    for (const [x, y, number, color, note] of cells) {
      const pixel = camera.toPixel(x, y);
      const [across, down] = pixel;
      if (
        across > -size &&
        down > -size &&
        across < camera.width + size &&
        down < camera.height + size
      ) {
        yield { pixel, number, color, note };
      }
    }
  }

  /** @param {NumberedCell[]} cells */
  cells(cells) {
    const { pen } = this;
    pen.lineWidth = 1;
    pen.strokeStyle = "#80808038";
    for (const { pixel, color } of this.#visible(cells)) {
      this.#outline(pixel, this.size);
      pen.fillStyle = color ?? this.backdrop;
      pen.fill();
      pen.stroke();
    }
  }

  /** @param {NumberedCell[]} cells */
  numbers(cells) {
    const { pen, size } = this;
    const shown = [...this.#visible(cells)];
    const digits = shown.reduce((most, { number }) => Math.max(most, number.length), 2);
    const height = Math.min(size * 0.3 + 2, (size * 1.5) / digits, 22);
    if (height < 6.5) return;
    const walk = this.run.process === "walk";
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    pen.lineWidth = height / 2.5;
    /** @type {(text: string, color: string | null, across: number, down: number) => void} */
    const write = (text, color, across, down) => {
      pen.strokeStyle = color ?? this.backdrop;
      pen.fillStyle = inkOn(color ?? this.backdrop);
      // The halo keeps a number legible where a path runs under it.
      if (walk) pen.strokeText(text, across, down, size * 0.9);
      pen.fillText(text, across, down, size * 0.9);
    };
    const roomy = size > 40;
    pen.font = `${height}px ${FONT}`;
    for (const { pixel, number, color, note } of shown) {
      write(number, color, pixel[0], pixel[1] - (roomy && note ? height * 0.6 : 0));
    }
    pen.font = `700 ${height * 0.9}px ${FONT}`;
    for (const { pixel, color, note } of shown) {
      if (roomy && note) write(note, color, pixel[0], pixel[1] + height * 0.65);
    }
  }

  /**
   * @param {Float64Array} path Records of the move, the walker, and the x and y of both ends.
   * @param {number} moves
   * @param {string[]} ramp
   */
  path(path, moves, ramp) {
    const { pen, camera, run } = this;
    pen.lineWidth = Math.min(Math.max(this.size / 8, 0.8), 2.5);
    let color = "";
    pen.beginPath();
    for (let at = 0; at < path.length; at += 6) {
      const next = colorAlong(ramp, path[at] / Math.max(moves, 1), path[at + 1], run.pieces.length);
      if (next !== color) {
        pen.stroke();
        pen.beginPath();
        pen.strokeStyle = color = next;
      }
      pen.moveTo(...camera.toPixel(path[at + 2], path[at + 3]));
      pen.lineTo(...camera.toPixel(path[at + 4], path[at + 5]));
    }
    pen.stroke();
  }

  /**
   * Strokes the current shape so that it shows on any colour.
   * @param {string} color
   * @param {number} width
   */
  #strokeWithHalo(color, width) {
    const { pen } = this;
    pen.strokeStyle = color === "#fff" ? "#000c" : "#fffe";
    pen.lineWidth = width + 2.5;
    pen.stroke();
    pen.strokeStyle = color;
    pen.lineWidth = width;
    pen.stroke();
  }

  /** @param {Progress["marks"]} marks */
  marks(marks) {
    const { pen, size } = this;
    const radius = Math.max(size * 0.43, 5);
    for (const { mark, centre } of marks) {
      pen.save();
      pen.translate(...this.camera.toPixel(...centre));
      pen.scale(radius, radius);
      drawMark(pen, mark, this.backdrop, size >= LEGIBLE * 0.7 && this.run.lattice !== "cubic");
      pen.restore();
    }
  }

  /**
   * Frames the cell, and ties it to the cells that explain it.
   * @param {Explanation} explanation
   */
  explanation(explanation) {
    const { pen, camera, size } = this;
    const here = camera.toPixel(...explanation.centre);
    const reasons = new Map(
      explanation.groups.flatMap((group) => group.reasons).map((reason) => [reason.cell, reason]),
    );
    for (const { centre, tone } of size < 5 ? [] : reasons.values()) {
      const there = camera.toPixel(...centre);
      const [across, down] = [there[0] - here[0], there[1] - here[1]];
      const gap = (size * 0.42) / Math.hypot(across, down);
      pen.beginPath();
      if (tone !== "idle") {
        pen.moveTo(here[0] + across * gap, here[1] + down * gap);
        pen.lineTo(there[0] - across * gap, there[1] - down * gap);
      }
      pen.moveTo(there[0] + size * 0.42, there[1]);
      pen.arc(...there, size * 0.42, 0, 2 * Math.PI);
      this.#strokeWithHalo(
        tone === "chosen" ? "#c8322b" : tone === "idle" ? "#777" : "#1c1b1f",
        tone === "idle" ? 1 : 1.5,
      );
    }
    this.#outline(here, Math.max(size, 10));
    this.#strokeWithHalo("#fff", 2.5);
  }
}
