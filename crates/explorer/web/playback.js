// Keeps a run at the state's count, and lets that count grow while the state is playing. A run is
// computed only while it is asked to, so after a short look ahead a paused one costs nothing.

import { coalesced, sleep } from "./api.js";

/** @import { RemoteRun } from "./remote.js" */
/** @import { Store } from "./state.js" */

/** The count grows as this power of the time, so the pattern unfolds at every scale in turn. */
const POWER = 5;
/** The fewest milliseconds between pictures while the run plays. */
const FRAME = 60;
/** The same while it hurries to a count, when pictures would only slow it down. */
const HURRIED_FRAME = 700;
/** A walk is computed this far ahead of its playback, to give the scrubber its range. */
const LOOKAHEAD = 2e6;
/** The milliseconds for which rules must stay on show before a settled pattern is looked for. */
const SEARCH_DELAY = 1000;

export class Playback {
  #open = true;
  /** Whether the run has learnt more than its progress says. */
  #stale = true;
  #drawnAt = -Infinity;
  #pacedAt = performance.now();
  #run;
  #store;
  #listener;

  /**
   * @param {RemoteRun} run
   * @param {Store} store
   * @param {{draw: () => Promise<void>, changed: () => void, settled: () => void, fail: (problem: unknown) => void}} listener
   */
  constructor(run, store, listener) {
    this.#run = run;
    this.#store = store;
    this.#listener = listener;
    run.changed = listener.changed;
    /** Follows the state, and resolves when the run is at rest. */
    this.follow = coalesced(
      () => this.#follow(),
      (problem) => {
        if (!this.#open) return;
        const first = run.progress === null;
        this.#stale = false;
        if (!first && !this.#resting) this.pause();
        listener.fail(problem);
      },
    );
    const ahead = run.isWalk ? this.#lookAhead() : this.#searchPattern();
    ahead.catch((problem) => this.#open && listener.fail(problem));
  }

  /** Whether the run is at the state's count, or as near as it can come. */
  get arrived() {
    const [run, count] = [this.#run, this.#store.state?.count ?? 0];
    const passed = run.isWalk ? run.shown === count : run.shown >= count;
    return run.progress !== null && (passed || (run.finished && count > run.shown));
  }

  get #resting() {
    return this.arrived && !this.#store.state?.playing;
  }

  pause() {
    this.#store.update({ playing: false, count: this.#run.shown });
  }

  close() {
    this.#open = false;
    this.#run.changed = () => {};
  }

  async #follow() {
    const [run, store] = [this.#run, this.#store];
    while (this.#open && store.state) {
      const { count, playing, until } = store.state;
      if (this.#stale || !this.arrived) {
        await this.#advance(count);
      } else if (playing && !run.finished && run.shown < until) {
        await this.#grow();
      } else {
        // A saved run keeps a count past its end, which stands for all that the file holds.
        const shown = run.info.saved ? count : run.shown;
        if (playing || shown !== count) store.update({ playing: false, count: shown });
        return;
      }
    }
  }

  /** @param {number} count */
  async #advance(count) {
    this.#stale = false;
    await this.#run.advance(count);
    if (!this.#open) return;
    this.#listener.changed();
    const overtaken = count !== this.#store.state?.count;
    if (this.arrived || overtaken || performance.now() - this.#drawnAt > HURRIED_FRAME) {
      await this.#listener.draw();
      this.#drawnAt = performance.now();
    }
  }

  /** Raises the count at a pace that the eye can follow. A slow run sets the pace itself. */
  async #grow() {
    do await new Promise(requestAnimationFrame);
    while (performance.now() - this.#pacedAt < FRAME);
    const seconds = Math.min(performance.now() - this.#pacedAt, 400) / 1000;
    this.#pacedAt = performance.now();
    const { state } = this.#store;
    if (!this.#open || !state?.playing || !this.arrived) return;
    const { shown, isWalk } = this.#run;
    const [first, speed] = isWalk ? [24, 0.6] : [2000, 0.8];
    const age = (shown / first) ** (1 / POWER) + seconds * speed;
    const next = shown ? Math.max(Math.round(first * age ** POWER), shown + 1) : first;
    this.#store.update({ count: Math.min(next, state.until) });
  }

  async #lookAhead() {
    const run = this.#run;
    await sleep(200);
    while (this.#open && run.computed < LOOKAHEAD) {
      const { stopped, count } = await run.compute(LOOKAHEAD);
      if (this.#open) this.#listener.changed();
      if (!stopped) continue;
      this.#stale ||= count === run.shown && !run.finished;
      return this.follow();
    }
  }

  async #searchPattern() {
    const run = this.#run;
    await sleep(SEARCH_DELAY);
    while (this.#open && (await run.search()));
    if (!this.#open) return;
    await run.compute(0);
    if (this.#open && run.proof) this.#listener.settled();
  }
}
