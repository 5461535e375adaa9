// The editor of the rules: a form and a command line. An edit that is accepted becomes the state.
// One that is refused stays in its field with a message, and leaves the state as it was.

import { Refusal, coalesced, get } from "./api.js";
import { field, fill, html, notify, showMessage } from "./dom.js";
import { Draft } from "./draft.js";
import { Form } from "./form.js";
import { stateOf } from "./state.js";

/** @import { Link } from "./link.js" */
/** @import { RemoteRun } from "./remote.js" */
/** @import { Store } from "./state.js" */
/** @import { About, Command } from "./types.js" */

/**
 * @typedef {object} Edit
 * @property {string} text The command to read.
 * @property {Draft | null} draft The form's rules, unless it was typed as a command.
 * @property {object} [burst] The keystrokes that it is one of.
 * @property {string} [rules] Its usual spelling, once it is accepted.
 */

/** Keystrokes in one field make one step for the Back button, until a pause of this many ms. */
const BURST = 4000;

export class Editor {
  /** @type {RemoteRun | null} */
  #run = null;
  /** @type {Edit | null} The latest, unless the state has come from elsewhere since. */
  #edit = null;
  /** @type {{input: Element, time: number} | undefined} */
  #burst;
  #line = html("textarea", {
    class: "code",
    rows: 2,
    "aria-label": "Rules as a command",
    spellcheck: false,
    autocapitalize: "off",
  });
  #lineError = html("p", { class: "error", role: "alert", hidden: "" });
  #submit = coalesced(() => this.#check(), notify);
  #form;
  #store;

  /**
   * @param {HTMLElement} body
   * @param {About} about
   * @param {Store} store
   */
  constructor(body, about, store) {
    this.#store = store;
    this.#form = new Form(about, (draft, input) => this.#edited(draft.text, draft, input));
    this.#line.addEventListener("input", () => this.#edited(this.#line.value, null, this.#line));
    this.#line.addEventListener(
      "keydown",
      (event) => event.key === "Enter" && event.preventDefault(),
    );
    const command = field("Command", this.#line, this.#lineError);
    fill(body, this.#form.element);
    body.after(html("footer", {}, command));
    body.parentElement?.addEventListener("change", () => (this.#burst = undefined));
  }

  /** Drops what was typed, since the state has come from elsewhere. */
  forget() {
    this.#edit = this.#run = null;
    this.#burst = undefined;
    this.#clearErrors();
  }

  /** @param {RemoteRun} run */
  show(run) {
    this.#run = run;
    const edit = this.#edit;
    // The form keeps an edit of its own that is refused, or that is newer than this run.
    const draft = edit?.draft && edit.rules !== run.info.rules ? edit.draft : null;
    this.#form.show(
      draft ?? Draft.of(run.info, this.#store.state?.colors ?? []),
      run.info,
      edit !== null,
    );
    this.showCommand(edit === null);
  }

  /** Writes the command that computes what is on show, unless it is being edited. */
  showCommand(always = false) {
    const [run, { state }] = [this.#run, this.#store];
    const typing = document.activeElement === this.#line;
    const unaccepted = this.#edit && !this.#edit.draft && !this.#edit.rules;
    if (!run || !state || (!always && (typing || unaccepted))) return;
    const whole = run.finished && run.progress?.ended;
    const count = whole ? "" : ` --${run.isWalk ? "moves" : "cells"} ${run.shown}`;
    this.#line.value = `gambado ${run.info.rules}${count}`;
  }

  /**
   * Shows the rules of a link that could not be run.
   * @param {string} rules
   * @param {unknown} problem
   */
  showRefused(rules, problem) {
    this.forget();
    this.#form.clear();
    this.#line.value = rules;
    this.#blameLine(problem);
  }

  /**
   * @param {string} text
   * @param {Draft | null} draft
   * @param {Element} [input] The field that is being typed in, if one is.
   */
  #edited(text, draft, input) {
    const time = performance.now();
    const goesOn = this.#burst && this.#burst.input === input && time - this.#burst.time < BURST;
    this.#burst = input && Object.assign(goesOn ? (this.#burst ?? {}) : {}, { input, time });
    this.#edit = { text, draft, burst: this.#burst };
    this.#submit();
  }

  async #check() {
    const edit = this.#edit;
    if (!edit || edit.rules) return;
    /** @type {Command} */
    let link;
    try {
      link = await get("command", { text: edit.text });
    } catch (problem) {
      const player = await this.#faultyPlayer(edit, problem);
      if (edit !== this.#edit) return;
      this.#clearErrors();
      const flag = edit.draft && problem instanceof Refusal && problem.flag;
      if (!flag || !this.#form.blame(flag, player, problem)) this.#blameLine(problem);
      // The first letters of a wrong word may have been right rules.
      return this.#store.revert(edit.burst);
    }
    if (edit !== this.#edit) return;
    edit.rules = link.rules;
    this.#clearErrors();
    if (link.note) notify(link.note);
    this.#apply(edit, link);
  }

  /**
   * @param {Edit} edit
   * @param {Link} link What it reads as.
   */
  #apply({ draft, burst }, { rules, id, count, view, cell, show, ...link }) {
    const [{ state }, run] = [this.#store, this.#run];
    if (!state) return;
    const same = rules === (state.saved ? run?.info.rules : state.rules);
    const colors = draft ? [...draft.colors] : (link.colors ?? (same ? state.colors : undefined));
    const recolored =
      String(colors ?? "").replace(/,+$/, "") !== String(state.colors ?? "").replace(/,+$/, "");
    const elsewhere = (count ?? run?.shown) !== run?.shown || view || cell || show !== undefined;
    if (!same || elsewhere) {
      this.#store.step(stateOf({ rules, id, count, view, cell, show, colors }), burst);
    } else if (recolored) {
      this.#store.step({ ...state, colors }, burst);
    } else if (run) {
      this.show(run);
    }
  }

  /**
   * The first player whose piece is refused by itself.
   * @param {Edit} edit
   * @param {unknown} problem
   */
  async #faultyPlayer(edit, problem) {
    const { draft } = edit;
    if (!(problem instanceof Refusal) || problem.flag !== draft?.pieceFlag) return -1;
    for (const piece of draft && draft.pieces.length > 1 ? new Set(draft.pieces) : []) {
      const text = draft?.textWithOnly(piece);
      const fault = await get("command", { text }).then(
        () => null,
        (fault) => fault,
      );
      if (fault?.flag === problem.flag || edit !== this.#edit)
        return draft?.pieces.indexOf(piece) ?? -1;
    }
    return -1;
  }

  /** @param {unknown} problem */
  #blameLine(problem) {
    showMessage(this.#lineError, problem);
    if (!this.#edit?.draft) this.#line.ariaInvalid = "true";
  }

  #clearErrors() {
    this.#form.clearErrors();
    showMessage(this.#lineError, "");
    this.#line.ariaInvalid = null;
  }
}
