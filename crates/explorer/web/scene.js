// The canvas: fetches what the camera needs of a run, and draws it.

import { coalesced } from "./api.js";
import { Camera } from "./camera.js";
import { bare } from "./link.js";
import { isLight } from "./marks.js";
import { LEGIBLE, Sketch, colorAlong } from "./sketch.js";
import { Tiles } from "./tiles.js";

/** @import { RemoteRun } from "./remote.js" */
/** @import { Explanation, NumberedCell, Progress } from "./types.js" */
/** @typedef {{run: RemoteRun, progress: Progress, colors: string[]}} Subject */

/** Shapes are fetched for this many pixels around the window, so that a drag has some in hand. */
const MARGIN = 120;

/**
 * The part of a query that says how a run looks now. Only a placement's colours can be changed.
 * @param {Subject} subject
 */
export function look({ run, progress, colors }) {
  const own = run.info.process === "place" && String(colors) !== String(run.info.colors);
  return { count: progress.shown, colors: own ? bare(colors) : undefined };
}

export class Scene {
  camera = new Camera();
  /** @type {Subject | null} What to show. */
  subject = null;
  /** @type {Explanation | null} */
  explanation = null;
  /** The page's own colour, as `#rrggbb`. */
  backdrop = "#ffffff";

  /** @type {Subject & {cells: NumberedCell[], path: Float64Array | null} | null} What has arrived. */
  #shown = null;
  #tiles = new Tiles();
  #canvas;
  #pen;
  #frame = 0;
  /** The refreshes that are under way. */
  #loading = 0;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {{loaded: () => void, fail: (problem: unknown) => void}} listener
   */
  constructor(canvas, { loaded, fail }) {
    this.#canvas = canvas;
    this.#pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
    const load = coalesced(() => this.#load(), fail);
    /** Catches up with the subject, the camera and the theme. */
    this.refresh = async () => {
      const channels = getComputedStyle(document.body).backgroundColor.match(/\d+/g) ?? [];
      this.backdrop = `#${channels
        .slice(0, 3)
        .map((channel) => Number(channel).toString(16).padStart(2, "0"))
        .join("")}`;
      this.#loading++;
      canvas.ariaBusy = "true";
      this.redraw();
      await load();
      this.#loading--;
      loaded();
      this.redraw();
    };
  }

  /** The colour map of a walk or a colouring, in the page's theme. */
  get ramp() {
    return this.#rampOf(this.subject);
  }

  /** The colour of each player or walker. */
  get colors() {
    const { run, colors = [] } = this.subject ?? {};
    if (!run?.isWalk) return colors;
    return run.info.pieces.map((_, walker, { length }) =>
      colorAlong(this.ramp, 0.5, walker, length),
    );
  }

  /** Whether the picture tells walkers apart. From afar it shows only when each cell was visited. */
  get byWalker() {
    return Boolean(this.#shown?.path) && this.colors.length > 1;
  }

  /** @param {Subject | null} subject */
  #rampOf(subject) {
    return subject?.run.info.ramps?.[isLight(this.backdrop) ? "light" : "dark"] ?? [];
  }

  measure() {
    Object.assign(this.camera, { width: innerWidth, height: innerHeight });
  }

  clear() {
    this.subject = this.#shown = this.explanation = null;
    this.#tiles.clear();
    this.redraw();
  }

  async #load() {
    const { subject, camera } = this;
    if (!subject) return;
    const { run, progress } = subject;
    const wanted = () => this.subject?.run === run;
    const query = { ...look(subject), backdrop: bare([this.backdrop]) };
    const near = { ...query, region: String(camera.box(MARGIN)) };
    const legible = 1 / camera.goal.unit >= LEGIBLE;

    // A walk is drawn as lines, unless the server finds too many in the window.
    const loadPicture = async () => {
      const lines = run.isWalk && (await run.request("path", near));
      if (lines && lines.status === 200) return new Float64Array(await lines.body.arrayBuffer());
      await this.#tiles.load(run, query, progress.bounds, camera, {
        wanted,
        arrived: () => this.redraw(),
      });
      return null;
    };
    const [path, cells] = await Promise.all([loadPicture(), legible ? run.get("cells", near) : []]);
    if (!wanted()) return;
    if (path) this.#tiles.clear();
    this.#shown = { ...subject, cells, path };
    this.redraw();
  }

  redraw(since = performance.now()) {
    this.#frame ||= requestAnimationFrame(() => {
      const now = performance.now();
      this.#frame = 0;
      if (this.camera.advance(now - since)) this.redraw(now);
      this.#draw();
      this.#canvas.ariaBusy = String(this.#loading > 0 || this.#frame !== 0);
    });
  }

  #draw() {
    const [canvas, pen, camera] = [this.#canvas, this.#pen, this.camera];
    const [width, height] = [camera.width, camera.height].map((side) =>
      Math.round(side * devicePixelRatio),
    );
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    pen.resetTransform();
    pen.fillStyle = this.backdrop;
    pen.fillRect(0, 0, width, height);
    canvas.dataset.rules = this.#shown?.run.info.rules ?? "";
    if (!this.#shown) return;
    const { run, progress, cells, path } = this.#shown;
    this.#tiles.draw(pen, camera);

    pen.scale(devicePixelRatio, devicePixelRatio);
    const sketch = new Sketch(pen, camera, run.info, this.backdrop);
    sketch.cells(cells);
    if (path) sketch.path(path, progress.shown, this.#rampOf(this.#shown));
    sketch.numbers(cells);
    sketch.marks(progress.marks);
    if (this.explanation) sketch.explanation(this.explanation);
  }
}
