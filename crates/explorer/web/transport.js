// The bar under the board: play, step, cancel, jumps, a walk's scrubber, and a remark on the run.

import { byId, fill, grouped, html, icon, showMessage } from "./dom.js";
import { MOST } from "./link.js";

/** @import { Playback } from "./playback.js" */
/** @import { RemoteRun } from "./remote.js" */
/** @import { State, Store } from "./state.js" */
/** @import { CellRef } from "./types.js" */

/** The whole board, with no cell explained. */
const OVERVIEW = { view: undefined, cell: undefined };

export class Transport {
  #scrubber = /** @type {HTMLInputElement} */ (byId("scrubber"));
  #label = "";
  /** @type {{run: RemoteRun, playback: Playback} | null} */
  #current = null;
  /** @type {{count: number, closely: boolean} | null} The step or jump that is under way. */
  #awaited = null;
  #store;
  #arrived;

  /**
   * @param {Store} store
   * @param {(last: CellRef, closely: boolean) => void} arrived Hears where a step or a jump led.
   */
  constructor(store, arrived) {
    this.#store = store;
    this.#arrived = arrived;
    const toggle = () => this.#toggle();
    const step = () => this.#step();
    const trap = () => this.#jump(MOST, true);
    const cancel = () =>
      store.state && store.step({ ...store.state, count: 0, playing: false, cell: undefined });
    const far = () => store.state && store.step({ ...store.state, count: MOST, playing: false });
    for (const [id, command] of Object.entries({ play: toggle, step, cancel, trap, far })) {
      byId(id).addEventListener("click", command);
    }
    this.#scrubber.addEventListener("input", () =>
      store.update({ count: this.#scrubber.valueAsNumber, playing: false }),
    );
    byId("board").addEventListener("keydown", (event) => {
      if (event.key === " ") toggle();
      if (event.key === ".") step();
    });
  }

  #toggle() {
    const { state } = this.#store;
    if (!this.#current || !state) return;
    const { run, playback } = this.#current;
    const play = { playing: true, until: MOST };
    if (state.playing || !playback.arrived) playback.pause();
    else if (!run.finished) this.#store.update(play);
    else if (run.info.file?.continuable) this.#leaveFile({ ...play, count: run.shown });
    else if (run.isWalk) this.#store.step({ ...state, ...play, ...OVERVIEW, count: 0 });
  }

  #step() {
    const { state } = this.#store;
    if (!this.#current || !state) return;
    const { shown } = this.#current.run;
    // A step that is still under way counts, and a long way to a far count does not.
    const near = !state.playing && state.count - shown < 100;
    this.#jump((near ? state.count : shown) + 1, false);
  }

  /**
   * Goes to a count as fast as it can.
   * @param {number} count
   * @param {boolean} closely
   */
  #jump(count, closely) {
    const { file } = this.#current?.run.info ?? {};
    if (file?.continuable && count > file.count) this.#leaveFile({ count, playing: false });
    else this.#store.update({ count, playing: false });
    this.#awaited = { count, closely };
    this.show(this.#current);
  }

  /**
   * Goes on past the end of a saved run, in a run of the page's own. The file stays as it is.
   * @param {Partial<State>} changes
   */
  #leaveFile(changes) {
    const [{ state }, rules] = [this.#store, this.#current?.run.info.rules];
    if (state) this.#store.step({ ...state, ...changes, saved: false, rules });
  }

  /** Tells where a step or a jump has led, unless something else was asked for meanwhile. */
  #checkArrival() {
    const [awaited, { state }] = [this.#awaited, this.#store];
    if (!awaited || (state?.count === awaited.count && !this.#current?.playback.arrived)) return;
    this.#awaited = null;
    const last = this.#current?.run.progress?.last;
    if (last && state?.count === awaited.count) this.#arrived(last, awaited.closely);
  }

  /** @param {{run: RemoteRun, playback: Playback} | null} current */
  show(current) {
    this.#current = current;
    const { run, playback } = current ?? {};
    const { playing = false, count = 0 } = this.#store.state ?? {};
    const { isWalk = false, finished = true, shown = 0, info } = run ?? {};
    const busy = playback !== undefined && (playing || !playback.arrived);
    const ended = finished && !busy && !info?.file?.continuable;

    const label = busy ? "Pause" : ended && isWalk ? "Play again" : "Go on";
    if (label !== this.#label) {
      this.#label = byId("play").ariaLabel = byId("play").title = label;
      fill(byId("play"), icon(busy ? "pause" : "play"));
    }
    byId("play").toggleAttribute("disabled", ended && !isWalk);
    byId("step").toggleAttribute("disabled", ended || !Number.isSafeInteger(shown + 1));
    byId("cancel").toggleAttribute("disabled", !info || info.saved);
    const cutShort = info?.file && !info.file.ended && !info.file.continuable;
    byId("trap").hidden = !isWalk || Boolean(info?.endless || cutShort);
    byId("far").hidden = !run?.proof || count === MOST;

    this.#scrubber.hidden = !isWalk;
    this.#scrubber.max = String(run?.computed ?? 0);
    this.#scrubber.value = String(Math.min(count, run?.computed ?? 0));
    const unit = (isWalk ? " move" : " cell") + (shown === 1 ? "" : "s");
    fill(byId("count"), html("b", {}, grouped(shown)), html("span", {}, unit));
    byId("count").classList.toggle("long", shown >= 1e12);

    const far = busy && (playing ? count > 2 * shown + 1e5 : Math.abs(count - shown) > 100);
    const remark = run?.restoring
      ? `The run was lost. Computing its ${grouped(shown)}${unit} again…`
      : far && count > shown && (count < MOST || !(isWalk || info?.saved))
        ? `Computing ${grouped(count)}${isWalk ? " moves" : " cells"}: ${Math.floor((100 * shown) / count)}%`
        : finished && !busy && run?.progress?.remark;
    showMessage(byId("remark"), remark || "");
    this.#checkArrival();
  }
}
