// The floating panels: which are open, and how much of the window they leave to the board.

import { all, byId, html, icon } from "./dom.js";

const NARROW = matchMedia("(max-width: 900px)");
/** These share one place on the right. */
const RIVALS = ["sequences", "export", "cell"];

export class Panels {
  #toggled;

  /** @param {(name: string, open: boolean) => void} toggled */
  constructor(toggled) {
    this.#toggled = toggled;
    for (const panel of all(".panel")) {
      const title = panel.dataset.title ?? "";
      const click = () => this.set(panel.id, false);
      const close = html("button", { "aria-label": `Close ${title}`, click }, icon("close"));
      panel.ariaLabel = title;
      panel.append(
        html("header", {}, html("h2", {}, title), close),
        html("div", { class: "body" }),
      );
    }
    for (const button of all("[data-panel]")) {
      const name = button.dataset.panel ?? "";
      button.ariaExpanded = "false";
      button.addEventListener("click", () => this.set(name, !this.isOpen(name)));
    }
    addEventListener("keydown", (event) => {
      const open = [...RIVALS, "plot", "rules"].find((name) => this.isOpen(name));
      if (event.key === "Escape" && open) this.set(open, false);
    });
    NARROW.addEventListener("change", () => this.set("rules", !NARROW.matches));
    this.#mark("rules", !NARROW.matches);
  }

  /** @param {string} name */
  body(name) {
    return all(`#${name} > .body`)[0];
  }

  /** @param {string} name */
  isOpen(name) {
    return !byId(name).hidden;
  }

  /**
   * @param {string} name
   * @param {boolean} open
   */
  #mark(name, open) {
    byId(name).hidden = !open;
    for (const button of all(`[data-panel=${name}]`)) button.ariaExpanded = String(open);
  }

  /**
   * @param {string} name
   * @param {boolean} open
   */
  set(name, open) {
    if (open === this.isOpen(name)) return;
    for (const { id } of open ? all(".panel") : []) {
      if (NARROW.matches || (RIVALS.includes(name) && RIVALS.includes(id))) this.set(id, false);
    }
    this.#mark(name, open);
    this.#toggled(name, open);
  }

  /** The part of the window that no control covers. */
  room() {
    let [left, top, right, bottom] = [12, 66, innerWidth - 12, innerHeight - 66];
    for (const panel of all(".panel:not([hidden])")) {
      const box = panel.getBoundingClientRect();
      if (NARROW.matches) bottom = box.top - 12;
      else if (panel.id === "rules") left = box.right + 12;
      else right = box.left - 12;
    }
    // The board stays in the middle of the window while that costs it nothing.
    const margin = Math.max(left, innerWidth - right);
    if (innerWidth - 2 * margin >= bottom - top) [left, right] = [margin, innerWidth - margin];
    return new DOMRect(left, top, Math.max(right - left, 50), Math.max(bottom - top, 50));
  }
}
