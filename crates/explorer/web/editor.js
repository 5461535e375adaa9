// The editor of the rules. It keeps the text of each flag as it was typed; the server checks it.

import { Refusal } from "./api.js";
import { field, fill, html } from "./dom.js";
import { Enemies } from "./enemies.js";
import { Players } from "./players.js";

/** @import { About, Flag, Run } from "./types.js" */

/** @type {Record<string, {label: string, flags: Record<string, string>}>} */
const PROCESSES = {
  walk: { label: "Walk", flags: { piece: "knight" } },
  place: { label: "Place", flags: { pieces: "knight knight" } },
  mex: { label: "Mex", flags: { piece: "queen" } },
};
/** The flags with controls of their own. The rest get a plain field each. */
const TAILORED = ["board", "piece", "pieces", "players", "blocked-by", "prefer"];
const KEYS = ["taxicab", "euclid", "chebyshev"];
/** Keystrokes in one field within this many milliseconds are one step for the Back button. */
const BURST = 1500;

/** @param {string} word */
const quoted = (word) => `'${word.replaceAll("'", "'\\''")}'`;

export class Editor {
  #process = "place";
  /** @type {Record<string, string>} */
  #flags = {};
  /** @type {Map<string, HTMLElement>} Where each flag's error goes. */
  #errors = new Map();
  /** @type {{update: (run: Run, colors: string[]) => void}[]} */
  #parts = [];
  #typed = { name: "", time: 0 };
  #rebuild = true;
  #form = html("div", { class: "stack" });
  #line = html("input", {
    type: "text",
    class: "code",
    "aria-label": "Rules as a command",
    spellcheck: false,
  });
  #lineError = html("p", { class: "error", role: "alert" });
  #about;
  #listener;

  /**
   * @param {HTMLElement} body
   * @param {About} about
   * @param {{edited: (rules: string, fresh: boolean) => void, recolored: (colors: string[] | undefined) => void}} listener
   */
  constructor(body, about, listener) {
    this.#about = about;
    this.#listener = listener;
    this.#line.addEventListener("input", () => {
      this.#rebuild = true;
      this.#send(this.#line.value.replace(/^\s*gambado\s/, ""), "line");
    });
    fill(body, this.#form, field("Command", this.#line, this.#lineError));
  }

  /**
   * Shows rules that the server has accepted.
   * @param {Run} run
   * @param {string[]} colors
   * @param {boolean} anew Whether they came from elsewhere, and so replace what was typed.
   */
  show(run, colors, anew) {
    this.#clearErrors();
    if (anew || document.activeElement !== this.#line) this.#line.value = run.rules;
    if (anew || this.#rebuild) {
      this.#process = run.process;
      this.#flags = { ...run.flags };
      if (run.process === "place")
        this.#flags.pieces = run.pieces.map(({ name }) => name).join(" ");
      delete this.#flags.players;
      this.#build();
    }
    for (const part of this.#parts) part.update(run, colors);
  }

  /**
   * Shows rules that the server could not read.
   * @param {string} rules
   */
  showText(rules) {
    this.#line.value = rules;
    this.#errors.clear();
    fill(this.#form, this.#processes());
  }

  /**
   * Shows an error beside the field that caused it.
   * @param {unknown} problem
   */
  blame(problem) {
    this.#clearErrors();
    const flag = problem instanceof Refusal && this.#typed.name !== "line" && problem.flag;
    const place = (flag && this.#errors.get(flag)) || this.#lineError;
    place.textContent = problem instanceof Error ? problem.message : String(problem);
    place.classList.toggle("pointed", place.textContent.includes("\n"));
    place.closest("details")?.setAttribute("open", "");
    const home = place.parentElement;
    const input =
      home?.querySelector("input:focus") ?? home?.querySelector("input[type=text], select");
    input?.setAttribute("aria-invalid", "true");
    place.scrollIntoView({ block: "nearest" });
  }

  #clearErrors() {
    for (const place of [...this.#errors.values(), this.#lineError]) {
      place.textContent = "";
      place.parentElement
        ?.querySelectorAll("[aria-invalid]")
        .forEach((input) => input.removeAttribute("aria-invalid"));
    }
  }

  /**
   * @param {string} rules
   * @param {string} name The field that is being typed in, if one is.
   */
  #send(rules, name) {
    const time = performance.now();
    const fresh = !name || name !== this.#typed.name || time - this.#typed.time > BURST;
    this.#typed = { name, time };
    this.#listener.edited(rules, fresh);
  }

  /**
   * @param {Record<string, string>} flags
   * @param {string} typed
   */
  #set(flags, typed = "") {
    Object.assign(this.#flags, flags);
    const words = Object.entries(this.#flags).filter(([, value]) => value.trim());
    this.#rebuild = false;
    this.#send(
      [this.#process, ...words.map(([name, value]) => `--${name} ${quoted(value)}`)].join(" "),
      typed,
    );
  }

  /** @param {string} name */
  #error(name) {
    const place = html("p", { class: "error", role: "alert", "data-flag": name });
    this.#errors.set(name, place);
    return place;
  }

  #processes() {
    const buttons = Object.entries(PROCESSES).map(([process, { label, flags }]) => {
      const click = () => {
        const { board = "" } = this.#flags;
        [this.#process, this.#flags] = [process, {}];
        this.#build();
        this.#set({ ...flags, board });
        this.#rebuild = true;
      };
      return html(
        "button",
        { "aria-label": label, "aria-pressed": process === this.#process, click },
        label,
      );
    });
    return html("div", { class: "segments", role: "group", "aria-label": "Process" }, ...buttons);
  }

  #board() {
    const [name, rings = ""] = (this.#flags.board ?? "square").split(":");
    const options = this.#about.boards.map((board) =>
      html("option", { value: board.name, title: board.about }, board.name),
    );
    const select = html("select", { "aria-label": "Board" }, ...options);
    const bound = html("input", {
      type: "text",
      "aria-label": "Rings",
      placeholder: "∞",
      value: rings,
      inputmode: "numeric",
    });
    select.value = name;
    const board = () => ({ board: select.value + (bound.value.trim() && `:${bound.value}`) });
    select.addEventListener("change", () => this.#set(board()));
    bound.addEventListener("input", () => this.#set(board(), "board"));
    const row = html("div", { class: "row board" }, field("Board", select), field("Rings", bound));
    return html("div", { class: "field" }, row, this.#error("board"));
  }

  /**
   * A choice if the flag lists its values, and a line of text if not.
   * @param {Flag} flag
   */
  #plain({ name, value, help }) {
    const label = name[0].toUpperCase() + name.slice(1).replaceAll("-", " ");
    const [, about = help, usual = ""] = help.match(/^(.*?)\s*\[default: (.*)\]$/s) ?? [];
    const common = { "aria-label": label, title: about };
    const options = value.split("|").map((choice) => new Option(choice));
    const control =
      options.length > 1
        ? html("select", common, new Option("default", ""), ...options)
        : html("input", {
            ...common,
            type: "text",
            class: "code",
            placeholder: usual,
            spellcheck: false,
          });
    control.value = this.#flags[name] ?? "";
    control.addEventListener("input", () =>
      this.#set({ [name]: control.value }, options.length > 1 ? "" : name),
    );
    return {
      control,
      element: field(label, control, html("p", { class: "hint" }, about), this.#error(name)),
    };
  }

  /**
   * A walk's keys: a line of text, and the common keys as switches.
   * @param {Flag} flag
   */
  #keys(flag) {
    const { control, element } = this.#plain(flag);
    const chips = html("div", { class: "chips" });
    control.setAttribute("placeholder", "number");
    control.after(chips);
    const update = () => {
      const keys = control.value.split(",").filter((key) => key.trim());
      const buttons = [...(this.#flags.labels ? ["label"] : []), ...KEYS].map((key) => {
        const rest = keys.filter((other) => other.trim() !== key);
        const click = () =>
          this.#set({
            prefer: (control.value = String(rest.length < keys.length ? rest : [...keys, key])),
          });
        return html(
          "button",
          { class: "quiet", "aria-label": key, "aria-pressed": rest.length < keys.length, click },
          key,
        );
      });
      fill(chips, ...buttons);
    };
    this.#parts.push({ update });
    return element;
  }

  #build() {
    const flags = this.#about.flags[this.#process];
    const place = this.#process === "place";
    const name = place ? "pieces" : "piece";
    this.#errors.clear();
    const players = new Players(this.#about, place, {
      changed: (pieces, typed) => {
        const rows = this.#flags["blocked-by"]?.match(/^\d/)
          ? this.#flags["blocked-by"].split(",").length
          : pieces.length;
        // A matrix written for another count of players no longer fits.
        if (rows !== pieces.length) delete this.#flags["blocked-by"];
        this.#set({ [name]: pieces.join(" ") }, typed ? name : "");
      },
      recolored: this.#listener.recolored,
    });
    const enemies = place && new Enemies((matrix) => this.#set({ "blocked-by": matrix }));
    this.#parts = enemies ? [players, enemies] : [players];
    const prefer = flags.find((flag) => flag.name === "prefer");
    const rest = flags.filter((flag) => !TAILORED.includes(flag.name));
    const open = rest.some((flag) => this.#flags[flag.name]) ? "" : null;
    const more = html("div", { class: "stack" }, ...rest.map((flag) => this.#plain(flag).element));
    fill(
      this.#form,
      this.#processes(),
      this.#board(),
      field(place ? "Players" : "Piece", players.element, this.#error(name), players.footer),
      enemies && field("Blocked by", enemies.element, this.#error("blocked-by")),
      prefer && this.#keys(prefer),
      html("details", { open }, html("summary", {}, "More"), more),
    );
  }
}
