// The pace of a run. The server works only while it is asked to, a slice at a time, so a run that
// is paused, superseded or in a hidden tab costs nothing.

import { post } from "./api.js";

/** @import { Progress, Run } from "./types.js" */

/** The count grows as this power of the time, so the pattern unfolds at every scale in turn. */
const POWER = 5;
/** The fewest milliseconds between pictures. */
const BEAT = 60;
/** A walk is computed this far ahead of its playback, to give the scrubber its range. */
const LOOKAHEAD = 2e6;
/** More than any run reaches. */
export const FOREVER = 1e15;

export class Playback {
  /** @type {Progress | null} */
  progress = null;
  playing = false;
  /** The cells or moves that the server is known to have. */
  count = 0;
  /** Each command takes a new ticket, and the loop that holds an older one ends. */
  #ticket = 0;
  #open = true;
  #listener;

  /**
   * @param {Run} run
   * @param {{progressed: (progress: Progress) => Promise<void>, changed: () => void}} listener
   */
  constructor(run, listener) {
    this.run = run;
    this.#listener = listener;
  }

  get shown() {
    return this.progress?.shown ?? 0;
  }

  /** Whether there is nothing more to show. */
  get finished() {
    return this.progress !== null && this.progress.stopped && this.shown >= this.progress.count;
  }

  /** @param {number} to */
  async #advance(to) {
    /** @type {Progress} */
    const progress = await post(`runs/${this.run.id}/advance`, { to });
    this.count = Math.max(this.count, progress.count);
    return progress;
  }

  /**
   * Shows one count after another until it comes to `end`, the run stops or a new command comes.
   * @param {number} end
   * @param {(seconds: number) => number} next The count to ask for, some time after the last.
   * @returns Whether it was left to finish.
   */
  async #go(end, next) {
    const ticket = ++this.#ticket;
    let last = performance.now();
    try {
      for (;;) {
        const began = performance.now();
        const progress = await this.#advance(
          Math.min(next(Math.min(began - last, 400) / 1000), end),
        );
        if (ticket !== this.#ticket) return this.#keep(progress);
        last = began;
        this.progress = progress;
        const over = this.finished || progress.shown >= end;
        this.playing = !over;
        this.#listener.changed();
        await this.#listener.progressed(progress);
        while (!over && performance.now() - began < BEAT) await new Promise(requestAnimationFrame);
        if (!over && document.hidden) await new Promise(requestAnimationFrame);
        if (ticket !== this.#ticket) return false;
        if (over) return true;
      }
    } catch (problem) {
      if (ticket === this.#ticket) this.pause();
      throw problem;
    }
  }

  /**
   * Shows what an overtaken request has added to a board, which unlike a walk cannot be wound back.
   * @param {Progress} progress
   */
  async #keep(progress) {
    if (this.#open && this.run.process !== "walk" && progress.shown > this.shown) {
      this.progress = progress;
      this.#listener.changed();
      await this.#listener.progressed(progress);
    }
    return false;
  }

  /** Lets the board grow at a pace that the eye can follow. */
  play(end = FOREVER) {
    const [first, speed] = this.run.process === "walk" ? [24, 0.6] : [2000, 0.8];
    let count = this.progress && !this.finished ? this.shown : null;
    this.playing = true;
    this.#listener.changed();
    return this.#go(end, (seconds) => {
      if (count === null) return (count = first);
      // A server that falls behind sets the pace.
      const age = (Math.max(this.shown, 1) / first) ** (1 / POWER) + seconds * speed;
      return Math.max(Math.round(first * age ** POWER), this.shown + 1);
    });
  }

  /**
   * Goes to a count as fast as the server can.
   * @param {number} count
   */
  seek(count) {
    return this.#go(count, () => count);
  }

  pause() {
    this.#ticket++;
    this.playing = false;
    this.#listener.changed();
  }

  async lookAhead() {
    while (this.#open && this.run.process === "walk" && this.count < LOOKAHEAD) {
      const { stopped } = await this.#advance(LOOKAHEAD);
      if (this.#open) this.#listener.changed();
      if (stopped) return;
    }
  }

  close() {
    this.#ticket++;
    this.#open = this.playing = false;
  }
}
