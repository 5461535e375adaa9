// The list of players, each with a colour and a piece. A walk or a colouring has just a piece.

import { fill, html, icon } from "./dom.js";
import { offsetGrid } from "./offsets.js";

/** @import { About, Run } from "./types.js" */

const MOST_PLAYERS = 64;

export class Players {
  element = html("div", { class: "field" });
  footer = html("div", { class: "row" });
  #names = html("datalist", { id: "piece-names" });
  /** @type {{input: HTMLInputElement, color: HTMLInputElement, toggle: HTMLElement, grid: HTMLElement}[]} */
  #rows = [];
  /** @type {Run | null} */
  #run = null;
  /** The player whose grid is open, or -1. */
  #open = -1;
  #mirror = { on: true };
  #about;
  #many;
  #listener;

  /**
   * @param {About} about
   * @param {boolean} many Whether there are players to add and colour.
   * @param {{changed: (pieces: string[], typed: boolean) => void, recolored: (colors: string[] | undefined) => void}} listener
   */
  constructor(about, many, listener) {
    this.#about = about;
    this.#many = many;
    this.#listener = listener;
  }

  /**
   * @param {Run} run
   * @param {string[]} colors
   */
  update(run, colors) {
    this.#run = run;
    fill(this.#names, ...this.#about.pieces[run.lattice].map((name) => new Option(name)));
    if (this.#rows.length !== run.pieces.length) this.#build(run);
    this.#rows.forEach(({ input, color }, player) => {
      if (document.activeElement !== input) input.value = run.pieces[player].name;
      if (this.#many) color.value = colors[player];
    });
    this.#showGrid();
  }

  #pieces() {
    // An emptied field must not pass for one player fewer.
    return this.#rows.map(({ input }) => input.value.replace(/\s/g, "") || "?");
  }

  /** @param {Run} run */
  #build(run) {
    const { changed, recolored } = this.#listener;
    this.#rows = [];
    const rows = run.pieces.flatMap((_, player) => {
      const of = this.#many ? ` of player ${player + 1}` : "";
      const input = html("input", {
        type: "text",
        list: "piece-names",
        "aria-label": `Piece${of}`,
        spellcheck: false,
        autocapitalize: "off",
        input: () => changed(this.#pieces(), true),
      });
      const color = html("input", {
        type: "color",
        "aria-label": `Colour${of}`,
        input: () => recolored(this.#rows.map((row) => row.color.value)),
      });
      const click = () => {
        this.#open = this.#open === player ? -1 : player;
        this.#showGrid();
      };
      const toggle = html(
        "button",
        { "aria-label": `Moves${of} on a grid`, title: "Draw the moves", click },
        icon("grid"),
      );
      const remove = html(
        "button",
        {
          "aria-label": `Remove player ${player + 1}`,
          disabled: run.pieces.length > 1 ? null : "",
          click: () =>
            changed(
              this.#pieces().filter((_, other) => other !== player),
              false,
            ),
        },
        icon("close"),
      );
      const grid = html("div", { class: "field" });
      this.#rows.push({ input, color, toggle, grid });
      return [
        html(
          "div",
          { class: "row player" },
          this.#many && color,
          input,
          toggle,
          this.#many && remove,
        ),
        grid,
      ];
    });
    fill(this.element, this.#names, ...rows);

    const add = html(
      "button",
      {
        class: "quiet",
        "aria-label": "Add a player",
        disabled: run.pieces.length < MOST_PLAYERS ? null : "",
        click: () => changed([...this.#pieces(), ...this.#pieces().slice(-1)], false),
      },
      icon("plus"),
      "Add a player",
    );
    const reset = () => {
      recolored(undefined);
      if (this.#run) this.update(this.#run, this.#run.colors);
    };
    fill(this.footer, add, html("button", { class: "hint", click: reset }, "Reset colours"));
    this.footer.hidden = !this.#many;
  }

  #showGrid() {
    const run = this.#run;
    this.#rows.forEach(({ input, toggle, grid }, player) => {
      toggle.hidden = run?.lattice === "cubic";
      grid.hidden = toggle.hidden || player !== this.#open;
      toggle.ariaExpanded = String(!grid.hidden);
      if (!run || grid.hidden) return fill(grid);
      const parts = offsetGrid(run.pieces[player], run.lattice, this.#mirror, (piece) => {
        input.value = piece;
        this.#listener.changed(this.#pieces(), false);
      });
      return fill(grid, ...parts);
    });
  }
}
