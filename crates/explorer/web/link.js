// The part of the address after `#`, which holds all that is needed to show a picture again.

import { encode } from "./api.js";

const VERSION = "1";
/** No cell lies farther out. */
export const FARTHEST = 2e9;
/** No run has more cells or moves. */
export const MOST = 1e18;

/**
 * @typedef {object} Link
 * @property {string} [rules] The words that follow `gambado`.
 * @property {string} [id] An A-number, which stands for its rules.
 * @property {boolean} [saved] The file that the server was started with.
 * @property {number} [count] The cells or moves to show.
 * @property {boolean} [grow] Whether to let the board grow to that count, at a pace for the eye.
 * @property {number[]} [view] The centre, and the cells across the window's shorter side.
 * @property {string} [cell] The coordinates of the cell to explain.
 * @property {string[]} [colors] The players' colours. An empty one stands for the usual colour.
 * @property {string} [show] The view whose terms are plotted and exported.
 */

/**
 * Reads a count as the command line takes it: 1000000, 1_000_000, 1e6 or 10^6.
 * @param {string} text
 */
function readCount(text) {
  // An address turns the plus of 1e+6 into a space.
  const plain = text.replaceAll("_", "").replace(/e /i, "e");
  const [, base, power = "1"] = plain.match(/^(\d+|\d+\.?\d*e\+?\d+)(?:\^(\d+))?$/i) ?? [];
  const count = Number(base) ** Number(power);
  return Number.isInteger(count) && count <= MOST ? count : undefined;
}

/** @param {string} text */
function readView(text) {
  const view = text.match(/^[^,]+,[^,]+,[^,]+$/) ? text.split(",").map(Number) : [];
  const near = view.every((value) => Math.abs(value) <= 10 * FARTHEST);
  return view[2] > 0 && near ? view : undefined;
}

/** @param {string} text */
function readColors(text) {
  const colors = text.split(",").map((color) => color && `#${color}`);
  const sound = colors.length <= 64 && colors.every((color) => /^(#[\da-f]{6})?$/i.test(color));
  return sound ? colors : undefined;
}

/**
 * Reads a link. A newer version is an error.
 * @param {string} hash
 * @param {(message: string) => void} warn Hears of each part that makes no sense and is left out.
 * @returns {Link | null} Null stands for the gallery.
 */
export function readLink(hash, warn = () => {}) {
  const parts = new URLSearchParams(hash.replace(/^#/, ""));
  const version = parts.get("v") ?? VERSION;
  if (version !== VERSION) {
    throw new Error(
      `This link has version ${version.slice(0, 20)}, and this gambado reads version ${VERSION}.`,
    );
  }
  /** @type {<T>(name: string, example: string, read: (text: string) => T) => T | undefined} */
  const part = (name, example, read) => {
    const text = parts.get(name);
    const value = text ? read(text) : undefined;
    if (text && value === undefined) {
      warn(`The link's ${name}=${text.slice(0, 40)} is left out. Write it as ${name}=${example}.`);
    }
    return value;
  };
  const link = {
    rules: parts.get("rules") || undefined,
    id: parts.get("id") || undefined,
    saved: parts.get("saved") === "1",
    count: part("count", "1e6, up to 1e18", readCount),
    grow: parts.get("grow") === "1",
    view: part("view", "0,0,200", readView),
    cell: part("cell", "3,-4", (text) => text.match(/^-?\d{1,10}(,-?\d{1,10}){1,2}$/)?.[0]),
    colors: part("colors", "000000,e02020", readColors),
    show: parts.get("show") || undefined,
  };
  return link.rules || link.id || link.saved ? link : null;
}

/** @param {Link} link */
export function writeLink({ rules, id, saved, count, grow, view, cell, colors, show }) {
  const search = encode({
    v: VERSION,
    saved: saved ? 1 : undefined,
    id,
    rules,
    show,
    colors: colors?.some(Boolean) ? bare(colors) : undefined,
    count,
    grow: grow ? 1 : undefined,
    view: view?.join(","),
    cell,
  });
  return `#${search.replaceAll("%2C", ",")}`;
}

/**
 * Colours as a link or a query holds them.
 * @param {string[]} colors
 */
export function bare(colors) {
  return colors.join(",").replaceAll("#", "");
}
