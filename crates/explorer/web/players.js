// The list of players or walkers, each with a piece. A colouring has just one piece.

import { codeInput, fill, html, icon, row } from "./dom.js";
import { offsetGrid } from "./offsets.js";

/** @import { Draft } from "./draft.js" */
/** @import { About, Run } from "./types.js" */
/**
 * @typedef {object} Owner The form that the list is part of.
 * @property {(change: (draft: Draft) => unknown, input?: Element) => void} change
 * @property {(input: HTMLInputElement, value: string) => void} setValue
 * @property {(player: number) => string} color
 */

export class Players {
  element = html("div", { class: "field" });
  footer = html("div", { class: "field" });
  #names = html("datalist", { id: "piece-names" });
  /** @type {{input: HTMLInputElement, color: HTMLInputElement, toggle: HTMLElement, grid: HTMLElement}[]} */
  #rows = [];
  /** @type {Run | null} */
  #run = null;
  /** The player whose grid is open, or -1. */
  #open = -1;
  #mirror = { on: true };
  #about;
  #process;
  #owner;

  /**
   * @param {About} about
   * @param {string} process
   * @param {Owner} owner
   */
  constructor(about, process, owner) {
    this.#about = about;
    this.#process = process;
    this.#owner = owner;
  }

  /**
   * @param {Draft} draft
   * @param {Run | null} run
   */
  show({ pieces }, run) {
    const names = this.#about.pieces[run?.lattice ?? "square"];
    if (!this.#run || run?.lattice !== this.#run.lattice) {
      fill(this.#names, ...names.map((name) => new Option(name)));
    }
    this.#run = run;
    const typed = this.#rows.findIndex(({ input }) => input === document.activeElement);
    const added = pieces.length - this.#rows.length;
    if (added) this.#build(pieces.length);
    this.#rows.forEach(({ input, color }, player) => {
      if (added) input.value = pieces[player];
      this.#owner.setValue(input, pieces[player]);
      color.value = this.#owner.color(player);
    });
    // Several pieces that were typed in one field have a field each now.
    if (typed >= 0 && added) this.#rows[Math.max(typed + added, 0)].input.focus();
    this.#showGrid();
  }

  /** @param {number} players */
  #build(players) {
    const { change } = this.#owner;
    const noun = this.#process === "place" ? "player" : "walker";
    const colored = this.#process === "place";
    this.#rows = [];
    const rows = Array.from({ length: players }, (_, player) => {
      const of = colored || players > 1 ? ` of ${noun} ${player + 1}` : "";
      const input = codeInput(`Piece${of}`, {
        class: null,
        list: "piece-names",
        input: () => change(({ pieces }) => (pieces[player] = input.value), input),
      });
      /** @type {HTMLInputElement} */
      const color = html("input", {
        type: "color",
        "aria-label": `Colour${of}`,
        input: () => change(({ colors }) => (colors[player] = color.value), color),
      });
      const showGrid = () => {
        this.#open = this.#open === player ? -1 : player;
        this.#showGrid();
      };
      const toggle = html(
        "button",
        { "aria-label": `Moves${of} on a grid`, title: "Draw the moves", click: showGrid },
        icon("grid"),
      );
      const remove = () => {
        this.#open = -1;
        change((draft) => draft.removePlayer(player));
        const left = this.element.querySelectorAll("button.remove");
        const next = left[Math.min(player, left.length - 1)] ?? this.footer.querySelector("button");
        if (next instanceof HTMLElement) next.focus();
      };
      const removal = {
        class: "remove",
        "aria-label": `Remove ${noun} ${player + 1}`,
        click: remove,
      };
      const grid = html("div", { class: "field" });
      this.#rows.push({ input, color, toggle, grid });
      const parts = [
        colored && color,
        input,
        toggle,
        players > 1 && html("button", removal, icon("close")),
      ];
      return [html("div", { class: "row player" }, ...parts), grid];
    });
    fill(this.element, this.#names, ...rows.flat());

    const addition = {
      class: "quiet",
      "aria-label": `Add a ${noun}`,
      disabled: players < this.#about.mostPlayers ? null : "",
      click: () => change((draft) => draft.addPlayer()),
    };
    const reset = { class: "hint", click: () => change(({ colors }) => colors.fill("")) };
    const hint =
      this.#process === "mex"
        ? "A name, a leap such as 1,2, or a sum such as knight+ferz."
        : "A name, a leap (1,2), a sum (knight+ferz), or pieces used in turn (knight/zebra).";
    fill(
      this.footer,
      html("p", { class: "hint" }, hint),
      this.#process !== "mex" &&
        row(
          html("button", addition, icon("plus"), `Add a ${noun}`),
          colored && html("button", reset, "Reset colours"),
        ),
    );
  }

  #showGrid() {
    const run = this.#run;
    this.#rows.forEach(({ input, toggle, grid }, player) => {
      const piece = run?.pieces[player];
      // A grid shows one set of moves in a plane.
      toggle.hidden = run?.lattice === "cubic" || Boolean(piece?.name.includes("/"));
      grid.hidden = toggle.hidden || player !== this.#open;
      toggle.ariaExpanded = String(!grid.hidden);
      if (!run || !piece || grid.hidden) return fill(grid);
      // The grid is kept while its piece is the same, since it may be ahead by some clicks.
      const key = `${run.id} ${piece.name}`;
      if (grid.dataset.key === key && grid.hasChildNodes()) return;
      grid.dataset.key = key;
      /** @param {string} text */
      const changed = (text) => {
        input.value = text;
        this.#owner.change(({ pieces }) => (pieces[player] = text));
      };
      return fill(grid, ...offsetGrid(piece, run.lattice, this.#mirror, changed));
    });
  }
}
