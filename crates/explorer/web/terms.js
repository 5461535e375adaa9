// The choice of some terms: a catalogued sequence of the rules on show, or a view of one's own.

import { request } from "./api.js";
import { codeInput, fill, html, row } from "./dom.js";

/** @import { Store } from "./state.js" */
/** @import { Run } from "./types.js" */

const OWN = "own";

export class TermsChoice {
  /** @type {Run | null} */
  #run = null;
  #source;
  #view = codeInput("View, as for --show");
  #count;
  #countRow;
  #others;
  #store;

  /**
   * @param {Store} store
   * @param {{label: string, count: number, others?: HTMLOptionElement[], changed?: () => void}} options
   *   `others` are choices that are no terms, and have no value.
   */
  constructor(store, { label, count, others = [], changed = () => {} }) {
    this.#store = store;
    this.#others = others;
    this.#source = html("select", { "aria-label": label, change: () => this.#update() });
    this.#count = html("input", {
      type: "text",
      value: count,
      "aria-label": "Terms",
      inputmode: "numeric",
    });
    this.#countRow = row(this.#count, html("span", { class: "hint" }, "terms"));
    this.#view.addEventListener("input", () => store.update({ show: this.#view.value }));
    this.element = html("div", { class: "field" }, this.#source, this.#view, this.#countRow);
    this.element.addEventListener("input", changed);
  }

  /** Whether terms are chosen. */
  get chosen() {
    return this.#source.value !== "";
  }

  /** The A-number, unless it is a view of one's own. */
  get id() {
    return this.#source.value === OWN ? undefined : this.#source.value;
  }

  /** What the terms are called. */
  get name() {
    return this.id ?? this.#view.value;
  }

  /** What the terms are computed from. */
  get source() {
    if (!this.#run) throw new Error("No run is on show. Choose rules first.");
    return this.id ? { sequence: this.id } : { rules: this.#run.rules, show: this.#view.value };
  }

  get query() {
    return { ...this.source, terms: this.#count.value };
  }

  /** @param {Run | null} run */
  show(run) {
    const [before, kept] = [this.#run, this.#source.value];
    this.#run = run;
    if (run?.rules !== before?.rules) {
      const sequences =
        run?.sequences.map(({ id, title }) => new Option(`${id}: ${title}`, id)) ?? [];
      const options = [
        ...this.#others,
        ...sequences,
        new Option("Terms of a view of your own", OWN),
      ];
      fill(this.#source, ...options);
      const own = this.#store.state?.show !== undefined;
      const stays = kept !== OWN && options.some(({ value }) => value === kept);
      this.#source.value = own ? OWN : stays ? kept : options[0].value;
    }
    this.#update();
  }

  /** Follows the state's view. */
  #update() {
    const view = this.#store.state?.show ?? this.#run?.view ?? "";
    if (this.#view.value !== view) this.#view.value = view;
    this.#view.hidden = this.#source.value !== OWN;
    this.#countRow.hidden = !this.chosen;
  }

  /**
   * The terms as a b-file, and any note on them.
   * @param {AbortSignal} signal
   */
  fetch(signal) {
    return request("terms", this.query, { signal });
  }
}
