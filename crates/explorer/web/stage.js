// The board's page: makes the run, the canvas and the panels follow the state.

import { Refusal, get } from "./api.js";
import { byId, notify } from "./dom.js";
import { Editor } from "./editor.js";
import { Exports } from "./exports.js";
import { watchGestures } from "./gestures.js";
import { Inspector } from "./inspector.js";
import { showKey } from "./key.js";
import { Panels } from "./panels.js";
import { Playback } from "./playback.js";
import { Plot } from "./plot.js";
import { RemoteRun } from "./remote.js";
import { Scene } from "./scene.js";
import { showSequences } from "./sequences.js";
import { Transport } from "./transport.js";

/** @import { Cause, State, Store } from "./state.js" */
/** @import { About, CellRef } from "./types.js" */

/** The cells in a pixel when one cell is to be looked at. */
const CLOSE_UP = 1 / 56;
/** The milliseconds between looks at a saved run's file, which another process may be extending. */
const FILE_POLL = 2000;

/** Keys go to the board at once, without a ring round the whole window. */
const QUIETLY = /** @type {FocusOptions} */ ({ focusVisible: false });

export class Stage {
  /** @type {{run: RemoteRun, playback: Playback} | null} */
  #current = null;
  /** @type {RemoteRun | null} The run before the latest step, so that Back has it at once. */
  #previous = null;
  /** @type {State | null} The state that was last followed. */
  #followed = null;
  /** Counts the runs asked for, so that a late answer can be told from the last. */
  #opened = 0;

  /** @param {unknown} problem A call for a run that was let go finds it gone, which is no fault. */
  #fail = (problem) => (problem instanceof Refusal && problem.gone) || notify(problem);

  #scene = new Scene(/** @type {HTMLCanvasElement} */ (byId("board")), {
    loaded: () => this.#showKey(),
    fail: this.#fail,
  });
  #panels = new Panels((name, open) => this.#toggled(name, open));
  #about;
  #store;
  #editor;
  #exports;
  #inspector;
  #plot;
  #transport;

  /**
   * @param {About} about
   * @param {Store} store
   */
  constructor(about, store) {
    const [scene, panels, fail] = [this.#scene, this.#panels, this.#fail];
    this.#about = about;
    this.#store = store;
    this.#editor = new Editor(panels.body("rules"), about, store);
    this.#exports = new Exports(panels.body("export"), scene, store, () => this.#rest());
    this.#plot = new Plot(panels.body("plot"), scene, store);
    this.#inspector = new Inspector(scene, panels, store, {
      followed: (cell) => this.#visit(cell, Math.min(scene.camera.goal.unit, CLOSE_UP)),
      fail,
    });
    this.#transport = new Transport(store, (last, closely) => {
      this.#inspector.explain(last.cell);
      if (closely) this.#visit(last, CLOSE_UP);
    });

    const { camera } = scene;
    const moved = () => store.update({ view: camera.link });
    const fit = () => store.update({ view: undefined });
    watchGestures(byId("board"), camera, {
      moved,
      picked: (pixel) => this.#inspector.pick(camera.toPlane(pixel)),
    });
    for (const [id, factor] of Object.entries({ "zoom-in": 2, "zoom-out": 0.5 })) {
      byId(id).addEventListener("click", () => (camera.zoom(factor, true), moved()));
    }
    byId("zoom-fit").addEventListener("click", fit);
    byId("board").addEventListener("keydown", ({ key }) => key === "0" && fit());
    new ResizeObserver(() => this.refresh(true)).observe(byId("room"));
    if (about.saved) setInterval(() => this.#watchFile().catch(() => {}), FILE_POLL);
  }

  /** @param {Cause} cause */
  follow(cause) {
    const [{ state }, before] = [this.#store, this.#followed];
    this.#followed = state;
    if (cause === "navigate") this.#editor.forget();
    if (!state) return this.close();
    if (!before) byId("board").focus(QUIETLY);
    this.#scene.measure();
    const { camera } = this.#scene;
    if (state.view && String(state.view) !== String(camera.link) && state.view !== before?.view) {
      camera.link = state.view;
    }

    const run = this.#current?.run;
    const serves = run?.hasRulesOf(state) && run.canShow(state.count);
    if (cause !== "update" && !serves) this.#open(state, cause);
    else if (cause !== "update") this.#describe();
    this.#current?.playback.follow();
    this.#transport.show(this.#current);
    this.#editor.showCommand();
    if (state.cell !== before?.cell) this.#inspector.follow();
    if (run && state.show !== before?.show) this.#exports.show(run.info);
    if (state.colors !== before?.colors) this.#draw();
    else if (state.view !== before?.view) this.refresh(true);
  }

  close() {
    this.#opened++;
    this.#leave()?.release();
    this.#previous?.release();
    this.#previous = this.#followed = null;
    this.#clear("");
  }

  /** Draws everything again after a change of window or theme. */
  refresh(glide = false) {
    const { camera, subject } = this.#scene;
    this.#scene.measure();
    if (subject && this.#current?.run === subject.run && !this.#store.state?.view) {
      camera.fit(subject.progress.bounds, this.#panels.room(), glide);
    }
    const loaded = this.#scene.refresh();
    this.#exports.update();
    return loaded;
  }

  /** Follows a change of theme. */
  async recolor() {
    await this.refresh();
    this.#plot.follow();
    this.#inspector.follow();
  }

  /** Stops following the run on show, and returns it. */
  #leave() {
    const { run, playback } = this.#current ?? {};
    playback?.close();
    this.#current = null;
    return run;
  }

  /** @param {string} title */
  #clear(title) {
    this.#scene.clear();
    byId("title").textContent = title;
    document.title = "gambado";
    showSequences(this.#panels.body("sequences"), []);
    this.#panels.set("sequences", false);
    this.#transport.show(null);
    this.#showKey();
    this.#inspector.follow();
    this.#plot.show(null);
    this.#exports.show(null);
  }

  /**
   * Puts the state's run on show. After an edit the old picture stays until the new one is drawn.
   * @param {State} state
   * @param {Cause} cause
   */
  async #open(state, cause) {
    const opened = ++this.#opened;
    const [left, previous] = [this.#leave(), this.#previous];
    const returns = previous?.hasRulesOf(state) && previous.canShow(state.count);
    const small = (left?.progress?.memory ?? 0) < this.#about.memory / 4;
    if (cause !== "amend") this.#previous = (cause === "step" && small && left) || null;
    if (left !== this.#previous) left?.release();
    if (returns) this.#previous = this.#previous === previous ? null : this.#previous;
    else if (previous !== this.#previous) previous?.release();
    if (cause === "navigate") this.#clear("");

    let run;
    try {
      run = (returns && previous) || (await RemoteRun.start(state));
    } catch (problem) {
      if (opened !== this.#opened) return;
      this.#clear("No rules yet");
      this.#editor.showRefused(state.rules ?? state.id ?? "", problem);
      return this.#panels.set("rules", true);
    }
    if (opened !== this.#opened) return run.release();
    const playback = new Playback(run, this.#store, {
      draw: () => this.#draw(),
      changed: () => this.#transport.show(this.#current),
      settled: () => (this.#transport.show(this.#current), this.#showKey()),
      fail: this.#fail,
    });
    this.#current = { run, playback };
    this.#describe();
    this.#store.update({ rules: run.info.saved ? undefined : run.info.rules });
  }

  #describe() {
    const [run, { state }] = [this.#current?.run, this.#store];
    if (!run || !state) return;
    const { title, sequences } = run.info;
    const named = state.id?.toUpperCase();
    sequences.sort((a, b) => Number(b.id === named) - Number(a.id === named));
    byId("title").textContent = title;
    document.title = `${title} · gambado`;
    showSequences(this.#panels.body("sequences"), sequences);
    if (!sequences.length) this.#panels.set("sequences", false);
    this.#editor.show(run);
    this.#exports.show(run.info);
    this.#plot.show(run.info);
  }

  async #draw() {
    const [run, { state }] = [this.#current?.run, this.#store];
    if (!run?.progress || !state) return;
    const first = this.#scene.subject?.run !== run;
    const colors = run.info.colors.map((usual, player) => state.colors?.[player] || usual);
    this.#scene.subject = { run, progress: run.progress, colors };
    this.#showKey();
    this.#editor.showCommand();
    await this.refresh(!first);
    this.#plot.follow();
    // An explanation that has its reasons stays put while the run plays, so that it can be read.
    const readable = this.#store.state?.playing && this.#scene.explanation?.groups.length;
    if (first || !readable) this.#inspector.follow();
  }

  #showKey() {
    showKey(byId("key"), this.#scene);
  }

  /** Pauses, and resolves when the picture is that of the state. */
  async #rest() {
    const playback = this.#current?.playback;
    if (this.#store.state?.playing) playback?.pause();
    await playback?.follow();
  }

  /** Shows what a saved run's file holds now, if that has changed. */
  async #watchFile() {
    const run = this.#current?.run;
    if (!run?.info.file || document.hidden || !byId("offline").hidden) return;
    const { file } = run.info;
    const { count, ended } = await get("file");
    const { state } = this.#store;
    if (state && run === this.#current?.run && (count !== file.count || ended !== file.ended)) {
      this.#open(state, "amend");
    }
  }

  /**
   * @param {CellRef} cell
   * @param {number} unit
   */
  #visit({ centre }, unit) {
    const { camera } = this.#scene;
    const { x, y, width, height } = this.#panels.room();
    camera.put(centre, [x + width / 2, y + height / 2], unit, true);
    this.#store.update({ view: camera.link });
  }

  /**
   * @param {string} name
   * @param {boolean} open
   */
  #toggled(name, open) {
    if (name === "plot") this.#plot.follow();
    if (name === "cell" && !open) this.#store.update({ cell: undefined });
  }
}
