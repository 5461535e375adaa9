// The page's one state. Controls only change it. The address, the history, the editor, the run and
// the picture all follow it.

import { notify } from "./dom.js";
import { MOST, readLink, writeLink } from "./link.js";

/** @import { Link } from "./link.js" */
/**
 * A link's parts, and whether the count is growing towards `until`. The run is always at `count`
 * or on its way there, so the address gives the picture on show.
 * @typedef {Omit<Link, "grow"> & {count: number, playing: boolean, until: number}} State
 */
/**
 * How the state changed: in place, by a new step for the Back button, by a further edit within that
 * step, by taking that step back, or from outside by a link, Back or Forward.
 * @typedef {"update" | "step" | "amend" | "revert" | "navigate"} Cause
 */

/** Browsers limit how often the address may change. */
const ADDRESS_DELAY = 350;

/**
 * The state that a link starts with. Without a count a new run grows, and a saved one is whole.
 * @param {Link} link
 * @returns {State}
 */
export function stateOf({ grow, count, ...link }) {
  const playing = Boolean(grow) || (count === undefined && !link.saved);
  const until = count ?? MOST;
  return { ...link, count: playing ? 0 : until, playing, until: playing ? until : MOST };
}

/** @param {State} state */
function addressOf(state) {
  const whole = state.saved && state.count === MOST;
  const starting = state.playing && state.count === 0;
  return writeLink({ ...state, count: whole || starting ? undefined : state.count });
}

export class Store {
  /** @type {State | null} Null stands for the gallery. */
  state = null;
  /** @type {(cause: Cause) => void} */
  #changed = () => {};
  /** The address as it was last read or written. */
  #address = "";
  #timer = 0;
  /** @type {object | undefined} Identifies the edits that made the latest step. */
  #edits;
  /** @type {(() => void) | null} Called when the browser has taken that step back. */
  #reverted = null;

  /** @param {(cause: Cause) => void} changed */
  start(changed) {
    this.#changed = changed;
    addEventListener("popstate", () => this.#read());
    // A click may follow a link, and the entry that it leaves must be up to date.
    addEventListener("click", () => this.flush(), { capture: true });
    addEventListener("keydown", ({ altKey, metaKey, ctrlKey, key }) => {
      if (altKey || metaKey || ctrlKey || key === "F5") this.flush();
    });
    this.#read();
  }

  /** @param {Partial<State>} changes */
  update(changes) {
    if (!this.state) return;
    this.state = { ...this.state, ...changes };
    this.#timer ||= setTimeout(() => this.flush(), ADDRESS_DELAY);
    this.#changed("update");
  }

  /**
   * Goes to a new state, from which Back returns to this one.
   * @param {State} state
   * @param {object} [edits] Successive changes with the same object, such as the keystrokes of one
   *   word, make one step together.
   */
  step(state, edits) {
    const amends = edits !== undefined && edits === this.#edits;
    if (!amends) this.flush();
    [this.state, this.#edits] = [state, edits];
    this.#write(amends ? "replaceState" : "pushState");
    this.#changed(amends ? "amend" : "step");
  }

  /**
   * Takes back the latest step, if these edits made it.
   * @param {object | undefined} edits
   */
  async revert(edits) {
    if (edits === undefined || edits !== this.#edits) return;
    await new Promise((resolve) => {
      this.#reverted = () => resolve(undefined);
      history.back();
    });
  }

  /** Brings the address up to date now. */
  flush() {
    if (this.#timer) this.#write("replaceState");
  }

  /** @param {"pushState" | "replaceState"} how */
  #write(how) {
    clearTimeout(this.#timer);
    this.#timer = 0;
    // Back changes the address some time before the page hears of it, and must not be undone.
    if (!this.state || this.#reverted || location.hash !== this.#address) return;
    const { playing, until } = this.state;
    history[how]({ playing, until }, "", addressOf(this.state));
    this.#address = location.hash;
  }

  #read() {
    clearTimeout(this.#timer);
    const reverted = this.#reverted;
    [this.#timer, this.#edits, this.#reverted] = [0, undefined, null];
    this.#address = location.hash;
    this.state = null;
    try {
      const link = readLink(location.hash, notify);
      // Only an entry of our own history knows that its run was playing.
      this.state = link && { ...stateOf(link), ...history.state };
    } catch (problem) {
      notify(problem);
    }
    this.#changed(reverted ? "revert" : "navigate");
    reverted?.();
  }
}
