// The floating panels: which are open, and how much of the window they leave to the board.

import { all, byId, html, icon } from "./dom.js";

const NARROW = matchMedia("(max-width: 900px), (max-height: 500px)");
/** These share one place on the right. */
const RIVALS = ["sequences", "export", "cell"];

export class Panels {
  /** @type {string[]} The open panels, the latest last. A later one may cover the cell's. */
  #open = NARROW.matches ? [] : ["rules"];
  #toggled;

  /** @param {(name: string, open: boolean) => void} toggled */
  constructor(toggled) {
    this.#toggled = toggled;
    for (const panel of all(".panel")) {
      const title = panel.dataset.title ?? "";
      const click = () => this.set(panel.id, false);
      const close = html("button", { "aria-label": `Close ${title}`, click }, icon("close"));
      [panel.ariaLabel, panel.tabIndex] = [title, -1];
      panel.append(
        html("header", {}, html("h2", {}, title), close),
        html("div", { class: "body" }),
      );
    }
    for (const button of all("[data-panel]")) {
      const name = button.dataset.panel ?? "";
      button.addEventListener("click", () => {
        this.set(name, !this.#open.includes(name));
        byId(name).focus();
      });
    }
    addEventListener("keydown", ({ key }) => {
      const shown = this.#open.filter((name) => !byId(name).hidden);
      const name =
        shown.find((name) => byId(name).contains(document.activeElement)) ?? shown.at(-1);
      if (key === "Escape" && name && !byId("stage").hidden) this.set(name, false);
    });
    NARROW.addEventListener("change", () => {
      const excess = NARROW.matches
        ? this.#open.filter((name) => name !== "cell").slice(0, -1)
        : [];
      excess.forEach((name) => this.set(name, false));
      this.#mark();
    });
    this.#mark();
  }

  /** @param {string} name */
  body(name) {
    return all(`#${name} > .body`)[0];
  }

  /**
   * Whether two panels cannot show together.
   * @param {string} name
   * @param {string} other
   */
  #clash(name, other) {
    return NARROW.matches || (RIVALS.includes(name) && RIVALS.includes(other));
  }

  #mark() {
    for (const panel of all(".panel")) {
      const at = this.#open.indexOf(panel.id);
      const hidden =
        at < 0 || this.#open.slice(at + 1).some((later) => this.#clash(panel.id, later));
      const [button] = all(`[data-panel=${panel.id}]`);
      if (hidden && panel.contains(document.activeElement)) (button ?? byId("board")).focus();
      panel.hidden = hidden;
      if (button) button.ariaExpanded = String(!hidden);
    }
  }

  /** @param {string} name */
  isOpen(name) {
    return this.#open.includes(name);
  }

  /**
   * Opens a panel on top of the others, or closes it. The cell's panel is only ever covered by
   * another, so that its cell stays in the link.
   * @param {string} name
   * @param {boolean} open
   */
  set(name, open) {
    const was = this.isOpen(name);
    this.#open = this.#open.filter((other) => other !== name);
    for (const other of open ? this.#open : []) {
      if (other !== "cell" && this.#clash(name, other)) this.set(other, false);
    }
    if (open) this.#open.push(name);
    this.#mark();
    if (open !== was) this.#toggled(name, open);
  }

  /** The part of the window that no control covers. */
  room() {
    const { left, right, top, height } = byId("room").getBoundingClientRect();
    // The board stays in the middle of the window while that costs it nothing.
    const margin = Math.max(left, innerWidth - right);
    const centred = innerWidth - 2 * margin;
    const [x, width] = centred >= height ? [margin, centred] : [left, right - left];
    return new DOMRect(x, top, Math.max(width, 50), Math.max(height, 50));
  }
}
