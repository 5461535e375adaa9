// The part of the address after `#`, which holds all that is needed to show a picture again.

const VERSION = "1";
/** No cell lies farther out. */
export const FARTHEST = 2e9;

/**
 * @typedef {object} Link
 * @property {string} [rules] The words that follow `gambado`.
 * @property {string} [id] An A-number, which stands for its rules.
 * @property {boolean} [saved] The file that the server was started with.
 * @property {number} [count] The cells or moves to stop at.
 * @property {number[]} [view] The centre, and the cells across the window's shorter side.
 * @property {string} [cell] The coordinates of the cell to explain.
 * @property {string[]} [colors] The players' colours.
 */

/**
 * Reads a link, and drops any part that makes no sense. A newer version is an error.
 * @param {string} hash
 * @returns {Link | null} Null stands for the gallery.
 */
export function readLink(hash) {
  const parts = new URLSearchParams(hash.replace(/^#/, ""));
  const version = parts.get("v") ?? VERSION;
  if (version !== VERSION) {
    throw new Error(
      `This link has version ${version.slice(0, 20)}, and this gambado reads version ${VERSION}.`,
    );
  }
  /** @type {(name: string, form: RegExp) => string | undefined} */
  const part = (name, form) => parts.get(name)?.match(form)?.[0];
  const count = part("count", /^\d{1,15}$/);
  const view = part("view", /^[^,]+,[^,]+,[^,]+$/)
    ?.split(",")
    .map(Number);
  const sound = view && view[2] > 0 && view.every((value) => Math.abs(value) <= 4 * FARTHEST);
  const link = {
    rules: parts.get("rules") || undefined,
    id: parts.get("id") || undefined,
    saved: parts.get("saved") === "1",
    count: count === undefined ? undefined : Number(count),
    view: sound ? view : undefined,
    cell: part("cell", /^-?\d{1,10}(,-?\d{1,10}){1,2}$/),
    colors: part("colors", /^[\da-f]{6}(,[\da-f]{6}){0,63}$/i)
      ?.split(",")
      .map((color) => `#${color}`),
  };
  return link.rules || link.id || link.saved ? link : null;
}

/** @param {Link} link */
export function writeLink({ rules, id, saved, count, view, cell, colors }) {
  const parts = {
    v: VERSION,
    saved: saved ? 1 : undefined,
    id,
    rules,
    colors: colors && bare(colors),
    count,
    view,
    cell,
  };
  const pairs = Object.entries(parts).filter(([, value]) => value !== undefined);
  const search = new URLSearchParams(pairs.map(([name, value]) => [name, String(value)]));
  return `#${String(search).replaceAll("%2C", ",")}`;
}

/**
 * Colours as a link or a query holds them.
 * @param {string[]} colors
 */
export function bare(colors) {
  return colors.join(",").replaceAll("#", "");
}
