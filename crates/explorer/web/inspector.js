// The panel that tells why a cell is as it is.

import { coalesced, get } from "./api.js";
import { all, dot, fill, grouped, html } from "./dom.js";

/** @import { Panels } from "./panels.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Place, Reason, Story } from "./types.js" */

export class Inspector {
  /** @type {string | undefined} The coordinates of the cell that is explained, or about to be. */
  cell;
  /** Counts the questions, so that a late answer can be told from the last. */
  #asked = 0;
  /** Whether a click has yet to be answered. */
  #waiting = false;
  #scene;
  #panels;
  #listener;

  /**
   * @param {Scene} scene
   * @param {Panels} panels
   * @param {{changed: () => void, followed: (place: Place) => void, fail: (problem: unknown) => void}} listener
   */
  constructor(scene, panels, listener) {
    this.#scene = scene;
    this.#panels = panels;
    this.#listener = listener;
    /** Catches up with a run that has grown, or a walk that was wound back. */
    this.retell = coalesced(async () => {
      if (this.cell && !this.#waiting) await this.#ask({ cell: this.cell }, this.#asked);
    }, listener.fail);
  }

  /** @param {{cell: string} | {near: string}} which A cell, or a point of the plane. */
  async explain(which) {
    const asked = ++this.#asked;
    this.#waiting = true;
    await this.#ask(which, asked);
    if (asked === this.#asked) this.#waiting = false;
  }

  forget() {
    this.#asked++;
    this.#waiting = false;
    this.cell = undefined;
    this.#scene.story = null;
  }

  /**
   * @param {{cell: string} | {near: string}} which
   * @param {number} asked
   */
  async #ask(which, asked) {
    const { subject } = this.#scene;
    if (!subject) return;
    const query = { ...which, count: subject.progress.shown };
    /** @type {Story | null | void} */
    const story = await get(`runs/${subject.run.id}/story`, query).catch(this.#listener.fail);
    if (asked !== this.#asked) return;
    if (!story) {
      this.forget();
      return this.#panels.set("cell", false);
    }
    const follow = async (/** @type {Place} */ place) => {
      await this.explain({ cell: place.cell });
      this.#listener.followed(place);
    };
    all("#cell h2")[0].textContent = `Cell ${story.number}`;
    fill(this.#panels.body("cell"), ...storyView(story, subject.colors, follow));
    this.cell = story.cell;
    this.#scene.story = story;
    this.#panels.set("cell", true);
    this.#scene.redraw();
    this.#listener.changed();
    if (story.pending) setTimeout(this.retell);
  }
}

/**
 * @param {Story} story
 * @param {string[]} colors
 * @param {(place: Place) => void} follow
 */
function storyView({ headline, player, facts, groups, caveat }, colors, follow) {
  /** @param {number | null} player */
  const badge = (player) => player !== null && dot(colors[player - 1]);
  /** @param {Reason} reason */
  const row = (reason) => {
    const parts = [html("span", {}, reason.text), html("span", {}, reason.detail)];
    const label = `Go to cell ${reason.text}. ${reason.detail}`;
    const button = html("button", { "aria-label": label, click: () => follow(reason) }, ...parts);
    return html("li", { class: reason.tone }, button);
  };
  return [
    html("p", { class: "headline" }, badge(player), headline),
    html(
      "dl",
      { class: "facts" },
      ...facts.flatMap(([name, value]) => [html("dt", {}, name), html("dd", {}, value)]),
    ),
    ...groups.map(({ title, player, reasons, more }) =>
      html(
        "div",
        { class: "reasons" },
        html("h3", {}, badge(player), title),
        html("ul", {}, ...reasons.map(row)),
        more > 0 && html("p", { class: "hint" }, `and ${grouped(more)} more`),
      ),
    ),
    caveat && html("p", { class: "hint" }, caveat),
  ];
}
