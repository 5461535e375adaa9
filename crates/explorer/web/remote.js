// A run that the server or the worker holds. If it is lost there, it is computed again, and the
// call that found it gone is then made again.

import { Refusal, json, release, request } from "./api.js";

/** @import { Options, Query } from "./api.js" */
/** @import { Link } from "./link.js" */
/** @import { Progress, Run } from "./types.js" */

/** A call that finds its run gone this often is itself the likely cause. */
const MOST_LOSSES = 3;

export class RemoteRun {
  /** @type {Progress | null} The latest answer about what is on show. */
  progress = null;
  /** The most cells or moves that it has been known to have. */
  computed = 0;
  /** @type {Progress["proof"]} What is proved of its pattern, which stays true if it is lost. */
  proof = null;
  /** Whether it was lost, and is on its way back to the count on show. */
  restoring = false;
  /** Hears when `computed` or `restoring` changes. */
  changed = () => {};
  /** The count that a request under way may take it to. */
  #heading = 0;
  /** @type {Promise<void> | null} */
  #restored = null;
  #released = false;
  #source;

  /** @param {Link} link */
  static async start(link) {
    return new RemoteRun(link, await begin(link));
  }

  /**
   * @param {Link} source
   * @param {Run} info
   */
  constructor(source, info) {
    this.#source = source;
    this.info = info;
    this.isWalk = info.process === "walk";
  }

  get shown() {
    return this.progress?.shown ?? 0;
  }

  /** Whether there is nothing more to show. */
  get finished() {
    return this.progress !== null && this.progress.stopped && this.shown >= this.progress.count;
  }

  /** @param {Link} link */
  hasRulesOf({ saved, rules, id }) {
    if (saved || this.info.saved) return Boolean(saved) === this.info.saved;
    return rules ? [this.info.rules, this.#source.rules].includes(rules) : id === this.#source.id;
  }

  /**
   * Only a walk can be wound back.
   * @param {number} count
   */
  canShow(count) {
    return this.isWalk || count >= Math.max(this.shown, this.#heading);
  }

  /**
   * Asks for one of the run's parts.
   * @param {string} part
   * @param {Query} query
   * @param {Options} options
   */
  async request(part, query = {}, options = {}) {
    for (let losses = 1; ; losses++) {
      try {
        await this.#restored;
        return await request(`runs/${this.info.id}/${part}`, query, options);
      } catch (problem) {
        const gone = problem instanceof Refusal && problem.gone;
        if (!gone || this.#released) throw problem;
        if (losses === MOST_LOSSES) {
          throw new Error(
            "The run was lost again and again here. The command line may get further.",
          );
        }
        this.#restoreOnce(gone);
      }
    }
  }

  /**
   * @param {string} part
   * @param {Query} query
   */
  async get(part, query = {}) {
    return json(await this.request(part, query));
  }

  /**
   * Works towards a count for a short while, without changing what is on show.
   * @param {number} to
   * @returns {Promise<Progress>}
   */
  async compute(to) {
    const progress = await json(await this.request("advance", {}, { body: { to } }));
    this.computed = Math.max(this.computed, progress.count);
    this.proof ??= progress.proof;
    return progress;
  }

  /**
   * Works towards a count for a short while, and shows as much of it as there is.
   * @param {number} to
   */
  async advance(to) {
    this.#heading = to;
    this.progress = await this.compute(to).finally(() => (this.#heading = 0));
  }

  /**
   * Looks for a settled pattern for a short while.
   * @returns {Promise<boolean>} Whether there is more to do.
   */
  async search() {
    return json(await this.request("search", {}, { body: {} }));
  }

  release() {
    this.#released = true;
    release(this.info.id);
  }

  /** @param {string} lost */
  #restoreOnce(lost) {
    if (this.restoring || lost !== this.info.id) return;
    this.restoring = true;
    this.changed();
    this.#restored = this.#restore().finally(() => {
      [this.restoring, this.#restored] = [false, null];
      this.changed();
    });
  }

  async #restore() {
    const { id } = await begin(this.#source);
    const body = { to: this.shown };
    for (let there = false; !there && !this.#released;) {
      const { stopped, shown, count } = await json(
        await request(`runs/${id}/advance`, {}, { body }),
      );
      there = shown >= body.to || (stopped && shown >= count);
    }
    this.info.id = id;
    if (this.#released) release(id);
  }
}

/**
 * @param {Link} link
 * @returns {Promise<Run>}
 */
async function begin({ rules, id, saved }) {
  return json(await request("runs", {}, { body: { rules, sequence: id, saved } }));
}
