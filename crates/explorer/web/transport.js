// The bar under the board: play, step, cancel, and a walk's scrubber.

import { byId, fill, grouped, html, icon } from "./dom.js";

/** @import { Playback } from "./playback.js" */

export class Transport {
  #scrubber = /** @type {HTMLInputElement} */ (byId("scrubber"));
  #label = "";

  /** @param {Record<"toggle" | "step" | "cancel" | "trap", () => void> & {seek: (move: number) => void}} commands */
  constructor({ toggle, step, cancel, trap, seek }) {
    for (const [id, command] of Object.entries({ play: toggle, step, cancel, trap })) {
      byId(id).addEventListener("click", command);
    }
    this.#scrubber.addEventListener("input", () => seek(this.#scrubber.valueAsNumber));
    byId("board").addEventListener("keydown", (event) => {
      if (event.key === " ") toggle();
      if (event.key === ".") step();
    });
  }

  /** @param {Playback | null} playback */
  show(playback) {
    const { run, progress, playing, finished = true, shown = 0, count = 0 } = playback ?? {};
    const walk = run?.process === "walk";
    const label = playing ? "Pause" : finished && walk ? "Play again" : "Go on";
    if (label !== this.#label) {
      this.#label = byId("play").ariaLabel = byId("play").title = label;
      fill(byId("play"), icon(playing ? "pause" : "play"));
    }
    byId("play").toggleAttribute("disabled", finished && !walk);
    byId("step").toggleAttribute("disabled", finished);
    byId("cancel").toggleAttribute("disabled", !run || run.saved);
    this.#scrubber.hidden = !walk;
    byId("trap").hidden = !walk || run.endless;
    this.#scrubber.max = String(count);
    if (playing || document.activeElement !== this.#scrubber) this.#scrubber.value = String(shown);
    const unit = (walk ? " move" : " cell") + (shown === 1 ? "" : "s");
    fill(byId("count"), html("b", {}, grouped(shown)), html("span", {}, unit));
    const remark = (finished && progress?.remark) || "";
    if (byId("remark").textContent !== remark) byId("remark").textContent = remark;
    byId("remark").hidden = !remark;
  }
}
