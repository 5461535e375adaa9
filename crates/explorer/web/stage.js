// The board's page: ties one run to the canvas, the panels and the address.

import { Refusal, coalesced, get, post, release } from "./api.js";
import { byId, fill, notify } from "./dom.js";
import { Editor } from "./editor.js";
import { Exports } from "./exports.js";
import { watchGestures } from "./gestures.js";
import { Inspector } from "./inspector.js";
import { writeLink } from "./link.js";
import { Panels } from "./panels.js";
import { FOREVER, Playback } from "./playback.js";
import { plotView } from "./plot.js";
import { Scene } from "./scene.js";
import { showSequences } from "./sequences.js";
import { Transport } from "./transport.js";

/** @import { Link } from "./link.js" */
/** @import { About, Place, Progress, Run } from "./types.js" */

/** The cells in a pixel when one cell is to be looked at. */
const CLOSE_UP = 1 / 56;

/** Keys go to the board at once, without a ring round the whole window. */
const QUIETLY = /** @type {FocusOptions} */ ({ focusVisible: false });

export class Stage {
  /** @type {Playback | null} */
  #playback = null;
  /** @type {Link} What the address says, apart from the count, the view and the cell. */
  #link = {};
  /** Whether the camera keeps the whole board in view. */
  #following = true;
  /** Counts the runs asked for, so that a late answer can be told from the last. */
  #opened = 0;
  #linkTimer = 0;
  /** The address as it was last read or written. */
  #address = "";

  /** @param {unknown} problem */
  #fail = (problem) => {
    // A call for a run that was superseded finds it gone. Ours can go too, to make room for others.
    const gone = problem instanceof Refusal && problem.gone;
    if (!gone) notify(problem);
    else if (gone === this.#playback?.run.id) this.open(this.#fullLink());
  };

  #scene = new Scene(/** @type {HTMLCanvasElement} */ (byId("board")), this.#fail);
  #panels = new Panels((name, open) => this.#toggled(name, open));
  #exports = new Exports(this.#panels.body("export"), this.#scene, {
    pause: () => this.#playback?.pause(),
    writeLink: () => this.#writeLink(),
  });
  #inspector = new Inspector(this.#scene, this.#panels, {
    changed: () => this.#changed(),
    followed: (place) => this.#visit(place, Math.min(this.#scene.camera.goal.unit, CLOSE_UP)),
    fail: this.#fail,
  });
  #transport = new Transport({
    toggle: () =>
      this.#playback?.playing ? this.#playback.pause() : this.#playback?.play().catch(this.#fail),
    step: () => this.#jump((this.#playback?.shown ?? 0) + 1, false),
    trap: () => this.#jump(FOREVER, true),
    seek: (move) => this.#playback?.seek(move).catch(this.#fail),
    cancel: () => this.open({ ...this.#link, cell: undefined, count: 0 }),
  });
  #editor;

  /** @param {About} about */
  constructor(about) {
    this.#editor = new Editor(this.#panels.body("rules"), about, {
      edited: (rules, fresh) => this.#start({ rules, colors: this.#link.colors }, { fresh }),
      recolored: (colors) => {
        this.#link.colors = colors;
        this.#changed();
        if (this.#playback?.progress) this.#progressed(this.#playback.progress);
      },
    });
    const { camera } = this.#scene;
    const moved = () => this.#moved(false);
    watchGestures(byId("board"), camera, {
      moved,
      picked: (pixel) => this.#inspector.explain({ near: String(camera.toPlane(pixel)) }),
    });
    for (const [id, factor] of Object.entries({ "zoom-in": 2, "zoom-out": 0.5 })) {
      byId(id).addEventListener("click", () => (camera.zoom(factor, true), moved()));
    }
    byId("zoom-fit").addEventListener("click", () => this.#moved(true));
    byId("board").addEventListener("keydown", ({ key }) => key === "0" && this.#moved(true));
    addEventListener("resize", () => this.refresh());
  }

  /** @param {Link} link */
  open(link) {
    this.close();
    this.#address = location.hash;
    this.#scene.measure();
    if (
      document.activeElement === document.body ||
      byId("gallery").contains(document.activeElement)
    ) {
      byId("board").focus(QUIETLY);
    }
    this.#start(link, null);
  }

  close() {
    this.#opened++;
    this.#drop();
    this.#scene.clear();
    document.title = "gambado";
  }

  /** Draws everything again after a change of window or theme. */
  refresh(glide = false) {
    const { camera, subject } = this.#scene;
    this.#scene.measure();
    if (subject && this.#following) camera.fit(subject.progress.bounds, this.#panels.room(), glide);
    this.#exports.update();
    return this.#scene.refresh();
  }

  #drop() {
    clearTimeout(this.#linkTimer);
    this.#linkTimer = 0;
    this.#playback?.close();
    if (this.#playback) release(this.#playback.run.id);
    this.#playback = null;
    this.#inspector.forget();
    this.#panels.set("cell", false);
  }

  /**
   * Starts a run. The one on show stays until the server has accepted the new rules.
   * @param {Link} link
   * @param {{fresh: boolean} | null} edit Whether an edit is a step of its own for the Back button.
   */
  async #start(link, edit) {
    const opened = ++this.#opened;
    /** @type {Run} */
    let run;
    try {
      run = await post("runs", { rules: link.rules, sequence: link.id, saved: link.saved });
    } catch (problem) {
      if (opened !== this.#opened) return;
      if (!edit) this.#refused(link);
      return this.#editor.blame(problem);
    }
    if (opened !== this.#opened) return release(run.id);
    if (edit && run.rules === this.#playback?.run.rules) {
      this.#editor.show(run, this.#colors(run), false);
      return release(run.id);
    }
    if (edit?.fresh) this.#writeLink();
    this.#drop();
    this.#link = { ...link, rules: run.saved ? undefined : run.rules };
    this.#following = !link.view;
    if (link.view) this.#scene.camera.link = link.view;
    if (edit?.fresh) this.#setAddress("pushState", this.#link);
    this.#editor.show(run, this.#colors(run), !edit);
    this.#describe(run);

    const playback = new Playback(run, {
      progressed: (progress) => this.#progressed(progress),
      changed: () => this.#changed(),
    });
    this.#playback = playback;
    await this.#begin(playback, link).catch(this.#fail);
  }

  /**
   * @param {Playback} playback
   * @param {Link} link
   */
  async #begin(playback, { count, view, cell }) {
    const hurried = playback.run.saved || (count !== undefined && (view || cell));
    const going = hurried ? playback.seek(count ?? FOREVER) : playback.play(count);
    setTimeout(() => playback.lookAhead().catch(this.#fail), 200);
    this.#inspector.cell = cell;
    await going;
  }

  /** @param {Link} link */
  #refused(link) {
    byId("title").textContent = "No rules yet";
    byId("catalogued").hidden = true;
    this.#link = {};
    this.#editor.showText(link.rules ?? "");
    this.#panels.set("rules", true);
    this.#transport.show(null);
  }

  /** @param {Run} run */
  #describe(run) {
    const { sequences } = run;
    const named = this.#link.id?.toUpperCase();
    sequences.sort((a, b) => Number(b.id === named) - Number(a.id === named));
    byId("title").textContent = run.title;
    document.title = `${run.title} · gambado`;
    showSequences(this.#panels.body("sequences"), sequences);
    if (!sequences.length) this.#panels.set("sequences", false);
    this.#exports.show(run);
  }

  /** @param {Run} run */
  #colors(run) {
    return run.colors.map((color, player) => this.#link.colors?.[player] ?? color);
  }

  /** @param {Progress} progress */
  async #progressed(progress) {
    const run = this.#playback?.run;
    if (!run) return;
    const first = this.#scene.subject?.run !== run;
    this.#scene.subject = { run, progress, colors: this.#colors(run) };
    await this.refresh(!first);
    this.#plot();
    // A story that has its reasons stays put while the run plays, so that it can be read.
    if (!(this.#playback?.playing && this.#scene.story?.groups.length)) this.#inspector.retell();
  }

  #changed() {
    this.#transport.show(this.#playback);
    this.#linkTimer ||= setTimeout(() => this.#writeLink(), 350);
  }

  /** @param {boolean} following */
  #moved(following) {
    this.#following = following;
    this.refresh(true);
    this.#changed();
  }

  /** @returns {Link} */
  #fullLink() {
    const playback = this.#playback;
    const resting =
      playback?.progress && !playback.playing && !(playback.run.saved && playback.finished);
    const view = this.#following ? undefined : this.#scene.camera.link;
    // The count stays while a run is on its way to it.
    const ahead = (this.#link.count ?? 0) > (playback?.shown ?? 0) ? this.#link.count : undefined;
    return {
      ...this.#link,
      view,
      cell: this.#inspector.cell,
      count: resting ? playback.shown : ahead,
    };
  }

  #writeLink() {
    clearTimeout(this.#linkTimer);
    this.#linkTimer = 0;
    if (this.#playback) this.#setAddress("replaceState", this.#fullLink());
  }

  /**
   * Back changes the address some time before the page hears of it, and must not be undone.
   * @param {"pushState" | "replaceState"} how
   * @param {Link} link
   */
  #setAddress(how, link) {
    if (location.hash !== this.#address) return;
    history[how](null, "", writeLink(link));
    this.#address = location.hash;
  }

  /**
   * Goes to a count, and explains the cell that the run came to.
   * @param {number} count
   * @param {boolean} closely
   */
  async #jump(count, closely) {
    const playback = this.#playback;
    const arrived = await playback?.seek(count).catch(this.#fail);
    const last = arrived && playback?.progress?.last;
    if (!last) return;
    await this.#inspector.explain({ cell: last.cell });
    if (closely) this.#visit(last, CLOSE_UP);
  }

  /**
   * @param {Place} place
   * @param {number} unit
   */
  #visit({ centre }, unit) {
    const { x, y, width, height } = this.#panels.room();
    this.#scene.camera.put(centre, [x + width / 2, y + height / 2], unit, true);
    this.#moved(false);
  }

  #plot = coalesced(async () => {
    const { subject } = this.#scene;
    if (!subject || !this.#panels.isOpen("plot")) return;
    const plot = await get(`runs/${subject.run.id}/plot`, { count: subject.progress.shown });
    fill(this.#panels.body("plot"), ...plotView(plot, subject.colors));
    await new Promise((resolve) => setTimeout(resolve, 200));
  }, this.#fail);

  /**
   * @param {string} name
   * @param {boolean} open
   */
  #toggled(name, open) {
    if (name === "plot") this.#plot();
    if (name === "cell" && !open) {
      this.#inspector.forget();
      if (this.#playback) this.#changed();
    }
    this.refresh(true);
  }
}
