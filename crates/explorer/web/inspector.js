// The panel that tells why the state's cell is as it is.

import { coalesced } from "./api.js";
import { all, dot, fill, grouped, html } from "./dom.js";

/** @import { Panels } from "./panels.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Store } from "./state.js" */
/** @import { CellRef, Explanation, Point, Reason } from "./types.js" */

export class Inspector {
  /** Counts the clicks, so that a late answer can be told from the last. */
  #picked = 0;
  #scene;
  #panels;
  #store;
  #listener;

  /**
   * @param {Scene} scene
   * @param {Panels} panels
   * @param {Store} store
   * @param {{followed: (cell: CellRef) => void, fail: (problem: unknown) => void}} listener
   */
  constructor(scene, panels, store, listener) {
    this.#scene = scene;
    this.#panels = panels;
    this.#store = store;
    this.#listener = listener;
    /** Catches up with the state's cell, a run that has grown, or a walk that was wound back. */
    this.follow = coalesced(() => this.#follow(), listener.fail);
  }

  /** @param {string | undefined} cell */
  explain(cell) {
    this.#picked++;
    this.#store.update({ cell });
    if (cell) this.#panels.set("cell", true);
  }

  /** @param {Point} point The cell under it is explained. */
  async pick(point) {
    const [picked, { subject }] = [++this.#picked, this.#scene];
    const query = { near: String(point), count: subject?.progress.shown };
    /** @type {CellRef | null | void} */
    const found = await subject?.run.get("cell", query).catch(this.#listener.fail);
    if (picked === this.#picked && subject?.run === this.#scene.subject?.run) {
      this.explain(found?.cell);
    }
  }

  async #follow() {
    const [{ subject }, cell] = [this.#scene, this.#store.state?.cell];
    if (!cell || !subject) {
      this.#show(null);
      return cell ? undefined : this.#panels.set("cell", false);
    }
    const current = () =>
      cell === this.#store.state?.cell && subject.run === this.#scene.subject?.run;
    if (!subject.run.hasRulesOf(this.#store.state ?? {})) return;
    /** @type {Explanation} */
    const explanation = await subject.run
      .get("story", { cell, count: subject.progress.shown })
      .catch((problem) => {
        if (current() && !problem.gone) this.#panels.set("cell", false);
        throw problem;
      });
    if (!current()) return;
    this.#show(explanation);
    if (!this.#panels.isOpen("cell")) this.#panels.set("cell", true);
    if (explanation.pending) setTimeout(this.follow);
  }

  /** @param {Explanation | null} explanation */
  #show(explanation) {
    const follow = (/** @type {CellRef} */ cell) => {
      this.explain(cell.cell);
      this.#listener.followed(cell);
    };
    const panel = all("#cell")[0];
    const focused = panel.contains(document.activeElement);
    all("#cell h2")[0].textContent = explanation ? `Cell ${explanation.number}` : "Cell";
    const parts = explanation ? explanationView(explanation, this.#scene.colors, follow) : [];
    fill(this.#panels.body("cell"), ...parts);
    if (focused && !panel.contains(document.activeElement)) panel.focus();
    this.#scene.explanation = explanation;
    this.#scene.redraw();
  }
}

/**
 * @param {Explanation} explanation
 * @param {string[]} colors
 * @param {(cell: CellRef) => void} follow
 */
function explanationView({ headline, player, facts, groups, caveat }, colors, follow) {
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
