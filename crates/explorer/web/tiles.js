// The board as square tiles, which the server draws for the very zoom in use.
//
// A browser would shrink pictures in the wrong (gamma) space, so at rest tiles are shown pixel for
// pixel. Only while the next ones are on their way are earlier ones stretched.

/** @import { Camera } from "./camera.js" */
/** @import { RemoteRun } from "./remote.js" */
/** @import { Box } from "./types.js" */

/**
 * @typedef {object} Layer The tiles of one picture at one zoom.
 * @property {string} picture
 * @property {number} scale The cells in a device pixel.
 * @property {Map<string, ImageBitmap>} tiles By `column,row`, with rows counted downwards.
 */

const SIDE = 256;
const MOST_LAYERS = 5;
const MOST_TILES = 400;
/** Browsers open six connections, and the other calls need some. */
const PARALLEL = 4;
/** The milliseconds to go on with a layer that the camera has left. */
const LINGER = 150;

/** @param {Layer} layer */
function discard(layer) {
  for (const tile of layer.tiles.values()) tile.close();
  layer.tiles.clear();
}

export class Tiles {
  /** @type {Layer[]} Oldest first. */
  #layers = [];

  /** @param {Layer[]} kept */
  #keep(kept) {
    this.#layers.filter((layer) => !kept.includes(layer)).forEach(discard);
    this.#layers = kept;
  }

  clear() {
    this.#keep([]);
  }

  /**
   * Fetches the tiles that the camera is heading for. A new picture appears whole or not at all.
   * @param {RemoteRun} run
   * @param {import("./api.js").Query} query
   * @param {Box} bounds
   * @param {Camera} camera
   * @param {{wanted: () => boolean, arrived: () => void}} listener
   */
  async load(run, query, bounds, camera, { wanted, arrived }) {
    const { goal } = camera;
    const picture = JSON.stringify([run.info.id, query]);
    const scale = goal.unit / devicePixelRatio;
    const alike = this.#layers.filter((layer) => layer.picture === picture);
    /** @type {Layer} */
    const layer = alike.find((layer) => layer.scale === scale) ?? {
      picture,
      scale,
      tiles: new Map(),
    };
    const show = () =>
      this.#keep([...alike.filter((other) => other !== layer), layer].slice(-MOST_LAYERS));
    if (alike.length) show();

    const missing = cover(camera.box(), bounds, scale).filter(
      (place) => !layer.tiles.has(String(place)),
    );
    const began = performance.now();
    const left = () =>
      alike.length > 0 && camera.goal !== goal && performance.now() - began > LINGER;
    const fetchMissing = async () => {
      for (let place; wanted() && !left() && (place = missing.shift());) {
        const { body } = await run.request("tile", {
          ...query,
          scale,
          column: place[0],
          row: place[1],
        });
        layer.tiles.set(String(place), await createImageBitmap(body));
        if (alike.length) arrived();
      }
    };
    await Promise.all(Array.from({ length: PARALLEL }, fetchMissing));
    if (!wanted()) return alike.length ? undefined : discard(layer);
    show();

    const needed = new Set(cover(camera.box(), bounds, scale).map(String));
    for (const [place, tile] of layer.tiles) {
      if (layer.tiles.size > MOST_TILES && !needed.has(place) && layer.tiles.delete(place))
        tile.close();
    }
  }

  /**
   * @param {CanvasRenderingContext2D} pen It works in device pixels.
   * @param {Camera} camera
   */
  draw(pen, camera) {
    const { width, height } = pen.canvas;
    for (const { scale, tiles } of this.#layers) {
      const side = SIDE * scale;
      pen.imageSmoothingEnabled = scale > 0.25;
      /** @type {(column: number, row: number) => number[]} */
      const corner = (column, row) =>
        camera
          .toPixel(column * side, -row * side)
          .map((css) => Math.round(css * devicePixelRatio + 1e-3));
      for (const [place, tile] of tiles) {
        const [column, row] = place.split(",").map(Number);
        const [left, top, right, bottom] = [...corner(column, row), ...corner(column + 1, row + 1)];
        if (right > 0 && bottom > 0 && left < width && top < height) {
          pen.drawImage(tile, left, top, right - left, bottom - top);
        }
      }
    }
  }
}

/**
 * The tiles where two boxes overlap, from the middle outwards.
 * @param {Box} a
 * @param {Box} b
 * @param {number} scale
 */
function cover(a, b, scale) {
  const [left, top, right, bottom] = [
    Math.max(a[0], b[0]),
    -Math.min(a[3], b[3]),
    Math.min(a[2], b[2]),
    -Math.max(a[1], b[1]),
  ].map((edge) => Math.floor(edge / (SIDE * scale)));
  const places = [];
  for (let row = top; row <= bottom; row++) {
    for (let column = left; column <= right; column++) places.push([column, row]);
  }
  /** @param {number[]} place */
  const remoteness = ([column, row]) =>
    Math.hypot(2 * column - left - right, 2 * row - top - bottom);
  return places.sort((p, q) => remoteness(p) - remoteness(q));
}
