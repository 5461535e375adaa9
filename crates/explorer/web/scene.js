// The canvas: fetches what the camera needs of a run, and draws it.

import { coalesced, get, request } from "./api.js";
import { Camera } from "./camera.js";
import { bare } from "./link.js";
import { LEGIBLE, Sketch } from "./sketch.js";
import { Tiles } from "./tiles.js";

/** @import { Face, Progress, Run, Story } from "./types.js" */
/** @typedef {{run: Run, progress: Progress, colors: string[]}} Subject */

/** Shapes are fetched for this many pixels around the window, so that a drag has some in hand. */
const MARGIN = 120;

/**
 * The part of a query that says how a run looks now. Only a placement's colours can be changed.
 * @param {Subject} subject
 */
export function look({ run, progress, colors }) {
  const own = run.process === "place" && String(colors) !== String(run.colors);
  return { count: progress.shown, colors: own ? bare(colors) : undefined };
}

export class Scene {
  camera = new Camera();
  /** @type {Subject | null} What to show. */
  subject = null;
  /** @type {Story | null} */
  story = null;

  /** @type {Subject & {faces: Face[], path: Float64Array | null} | null} What has arrived. */
  #shown = null;
  #tiles = new Tiles();
  #canvas;
  #pen;
  #backdrop = "#ffffff";
  #frame = 0;
  #loading = false;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {(problem: unknown) => void} fail
   */
  constructor(canvas, fail) {
    this.#canvas = canvas;
    this.#pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
    const load = coalesced(() => this.#load(), fail);
    /** Catches up with the subject, the camera and the theme. */
    this.refresh = async () => {
      const channels = getComputedStyle(document.body).backgroundColor.match(/\d+/g) ?? [];
      this.#backdrop = `#${channels
        .slice(0, 3)
        .map((channel) => Number(channel).toString(16).padStart(2, "0"))
        .join("")}`;
      this.#loading = true;
      canvas.ariaBusy = "true";
      this.redraw();
      await load();
      this.#loading = false;
      this.redraw();
    };
  }

  measure() {
    Object.assign(this.camera, { width: innerWidth, height: innerHeight });
  }

  clear() {
    this.subject = this.#shown = this.story = null;
    this.#tiles.clear();
    this.redraw();
  }

  async #load() {
    const { subject, camera } = this;
    if (!subject) return;
    const { run, progress } = subject;
    const wanted = () => this.subject?.run === run;
    const query = { ...look(subject), backdrop: bare([this.#backdrop]) };
    const near = { ...query, region: String(camera.box(MARGIN)) };
    const legible = 1 / camera.goal.unit >= LEGIBLE;

    // A walk is drawn as lines, unless the server finds too many in the window.
    const loadPicture = async () => {
      const lines = run.process === "walk" && (await request(`runs/${run.id}/path`, near));
      if (lines && lines.status === 200) return new Float64Array(await lines.arrayBuffer());
      await this.#tiles.load(run.id, query, progress.bounds, camera, {
        wanted,
        arrived: () => this.redraw(),
      });
      return null;
    };
    const [path, faces] = await Promise.all([
      loadPicture(),
      legible ? get(`runs/${run.id}/cells`, near) : [],
    ]);
    if (!wanted()) return;
    if (path) this.#tiles.clear();
    this.#shown = { ...subject, faces, path };
    this.redraw();
  }

  redraw(since = performance.now()) {
    this.#frame ||= requestAnimationFrame(() => {
      const now = performance.now();
      this.#frame = 0;
      if (this.camera.advance(now - since)) this.redraw(now);
      this.#draw();
      this.#canvas.ariaBusy = String(this.#loading || this.#frame !== 0);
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
    pen.fillStyle = this.#backdrop;
    pen.fillRect(0, 0, width, height);
    canvas.dataset.rules = this.#shown?.run.rules ?? "";
    if (!this.#shown) return;
    const { run, progress, colors, faces, path } = this.#shown;
    this.#tiles.draw(pen, camera);

    pen.scale(devicePixelRatio, devicePixelRatio);
    const sketch = new Sketch(pen, camera, run, this.#backdrop);
    sketch.cells(faces);
    if (path) sketch.path(path, progress.shown, colors);
    sketch.numbers(faces);
    for (const { centre } of progress.starts) sketch.ring(centre, "#1c1b1f");
    for (const { centre } of progress.walkers) sketch.ring(centre, "#c8322b");
    if (this.story) sketch.story(this.story);
  }
}
