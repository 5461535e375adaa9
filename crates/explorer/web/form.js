// The editor's form: a control for each flag of a draft.

import { get } from "./api.js";
import { codeInput, field, fill, html, row, showMessage } from "./dom.js";
import { Draft, PIECE_FLAGS, PROCESSES } from "./draft.js";
import { enemyMatrix } from "./enemies.js";
import { Players } from "./players.js";

/** @import { About, Flag, Run } from "./types.js" */

/** The flags with controls of their own. The rest get a plain field each. */
const TAILORED = [...PIECE_FLAGS, "board", "blocked-by", "prefer"];
const KEYS = ["taxicab", "euclid", "chebyshev"];
/** The bytes in a b-file of labels. */
const LARGEST_FILE = 1e6;

/**
 * The keys of `--prefer`, which are parted by the commas outside brackets.
 * @param {string} text
 */
function splitKeys(text) {
  const keys = [""];
  let depth = 0;
  for (const letter of text) {
    depth += Number(letter === "(") - Number(letter === ")");
    if (letter === "," && depth === 0) keys.push("");
    else keys[keys.length - 1] += letter;
  }
  return keys.map((key) => key.trim()).filter(Boolean);
}

export class Form {
  element = html("div", { class: "stack" });
  #draft = new Draft("place");
  /** @type {Run | null} The latest rules that were accepted. */
  #run = null;
  /** The process whose controls are there. */
  #built = "";
  /** @type {(() => void)[]} Each makes some controls show the draft. */
  #updates = [];
  /** @type {Map<string, HTMLElement>} Where each flag's error goes. */
  #errors = new Map();
  /** Whether the field with the focus keeps its text, which says the same in the user's words. */
  #keepTyped = false;
  #about;
  #edited;

  /**
   * @param {About} about
   * @param {(draft: Draft, input?: Element) => void} edited Also gets the field being typed in.
   */
  constructor(about, edited) {
    this.#about = about;
    this.#edited = edited;
  }

  /**
   * @param {Draft} draft
   * @param {Run | null} run
   * @param {boolean} keepTyped
   */
  show(draft, run, keepTyped) {
    this.#draft = draft;
    this.#run = run;
    this.#keepTyped = keepTyped;
    if (this.#built !== draft.process) this.#build();
    this.#updates.forEach((update) => update());
  }

  /** Leaves only the choice of a process. */
  clear() {
    [this.#built, this.#updates, this.#run] = ["", [], null];
    this.#errors.clear();
    fill(this.element, this.#processes());
  }

  /**
   * Shows an error beside the field that caused it, if the flag has one.
   * @param {string} flag
   * @param {number} player Whose piece it is, or -1.
   * @param {unknown} problem
   */
  blame(flag, player, problem) {
    const place = this.#errors.get(flag);
    if (!place) return false;
    showMessage(place, problem);
    place.closest("details")?.setAttribute("open", "");
    const inputs = [...(place.parentElement?.querySelectorAll("input[type=text], select") ?? [])];
    const input = inputs[player] ?? inputs.find((input) => input.matches(":focus")) ?? inputs[0];
    input?.setAttribute("aria-invalid", "true");
    return true;
  }

  clearErrors() {
    this.#errors.forEach((place) => showMessage(place, ""));
    for (const input of this.element.querySelectorAll("[aria-invalid]")) input.ariaInvalid = null;
  }

  /**
   * @param {(draft: Draft) => unknown} change
   * @param {Element} [input]
   */
  #change = (change, input) => {
    change(this.#draft);
    this.show(this.#draft, this.#run, true);
    this.#edited(this.#draft, input);
  };

  /**
   * @param {HTMLInputElement | HTMLSelectElement} control
   * @param {string} value
   */
  #setValue = (control, value) => {
    const typing = control instanceof HTMLInputElement && control === document.activeElement;
    if (control.value !== value && !(typing && this.#keepTyped)) control.value = value;
  };

  /** @param {string} name */
  #error(name) {
    const place = html("p", { class: "error", role: "alert", "data-flag": name, hidden: "" });
    this.#errors.set(name, place);
    return place;
  }

  #processes() {
    const buttons = Object.entries(PROCESSES).map(([process, { label }]) => {
      const click = () => {
        if (process === this.#built) return;
        const { board = "" } = this.#built ? this.#draft.flags : {};
        [this.#draft, this.#run] = [new Draft(process), null];
        this.#change(({ flags }) => (flags.board = board));
      };
      const pressed = process === this.#built;
      return html("button", { "aria-label": label, "aria-pressed": pressed, click }, label);
    });
    return html("div", { class: "segments", role: "group", "aria-label": "Process" }, ...buttons);
  }

  /** A board's name may end in a width, and a count of rings may follow it. */
  #board() {
    const split = (/** @type {string} */ text) =>
      text.match(/^(.*?)(?:-(\d[^:]*|(?=:|$)))?(?::(.*))?$/s)?.slice(1) ?? [];
    const widths = new Map(this.#about.boards.map(({ name }) => [split(name)[0], split(name)[1]]));
    const options = this.#about.boards.map(({ name, about }) =>
      html("option", { value: split(name)[0], title: about }, split(name)[0]),
    );
    const select = html("select", { "aria-label": "Board" }, ...options);
    const [width, rings] = ["Width", "Rings"].map((label) =>
      html("input", { type: "text", "aria-label": label, inputmode: "numeric" }),
    );
    rings.placeholder = "∞";
    const widthField = field("Width", width);
    /** @param {Element} [input] */
    const change = (input) => {
      const name = select.value + (widths.get(select.value) ? `-${width.value.trim()}` : "");
      const bound = rings.value.trim() && `:${rings.value.trim()}`;
      this.#change(({ flags }) => (flags.board = name + bound), input);
    };
    select.addEventListener("change", () => {
      width.value = widths.get(select.value) ?? "";
      change();
    });
    for (const input of [width, rings]) input.addEventListener("input", () => change(input));
    this.#updates.push(() => {
      const [name, across = "", bound = ""] = split(this.#draft.flags.board || "square");
      if (widths.has(name)) this.#setValue(select, name);
      this.#setValue(width, across);
      this.#setValue(rings, bound);
      widthField.hidden = !widths.get(select.value);
    });
    const parts = [field("Board", select), widthField, field("Rings", rings)];
    return html(
      "div",
      { class: "field" },
      html("div", { class: "row board" }, ...parts),
      this.#error("board"),
    );
  }

  /**
   * A choice if the flag lists its values, and a line of text if not.
   * @param {Flag} flag
   * @param {HTMLElement[]} extras
   */
  #plain({ name, value, help }, ...extras) {
    const label = name[0].toUpperCase() + name.slice(1).replaceAll("-", " ");
    const [, about = help, usual = ""] = help.match(/^(.*?)\s*\[default: (.*)\]$/s) ?? [];
    const choices = /^[a-z\d-]+(\|[a-z\d-]+)+$/.test(value) ? value.split("|") : null;
    const control = choices
      ? html(
          "select",
          { "aria-label": label },
          new Option("default", ""),
          ...choices.map((choice) => new Option(choice)),
        )
      : codeInput(label, { placeholder: name === "prefer" ? "number" : usual });
    control.addEventListener("input", () =>
      this.#change(({ flags }) => (flags[name] = control.value), choices ? undefined : control),
    );
    this.#updates.push(() => this.#setValue(control, this.#draft.flags[name] ?? ""));
    // A page reads no file by its name.
    const hint = html("p", { class: "hint" }, about.replace("@FILE for ", ""));
    return field(label, control, ...extras, this.#error(name), hint);
  }

  /**
   * A walk's keys: a line of text, and the common keys as switches.
   * @param {Flag} flag
   */
  #keys(flag) {
    const chips = html("div", { class: "chips" });
    this.#updates.push(() => {
      const keys = splitKeys(this.#draft.flags.prefer ?? "");
      const buttons = [...(this.#draft.flags.labels ? ["label"] : []), ...KEYS].map((key) => {
        const pressed = keys.includes(key);
        const toggled = pressed ? keys.filter((other) => other !== key) : [...keys, key];
        const click = () => {
          this.#change(({ flags }) => (flags.prefer = toggled.join(",")));
          this.show(this.#draft, this.#run, false);
        };
        return html(
          "button",
          { class: "quiet", "aria-label": key, "aria-pressed": pressed, click },
          key,
        );
      });
      fill(chips, ...buttons);
    });
    return this.#plain(flag, chips);
  }

  /** Reads a b-file into the field of the labels. */
  #labelsFile() {
    const picker = html("input", { type: "file", "aria-label": "A b-file of labels", hidden: "" });
    picker.addEventListener("change", async () => {
      const [file] = picker.files ?? [];
      try {
        if (file.size > LARGEST_FILE) throw new Error("it is over 1 MB; keep fewer terms");
        const labels = await get("labels", { text: await file.text() });
        this.#change(({ flags }) => (flags.labels = labels));
      } catch (problem) {
        this.blame("labels", -1, `In ${file.name}, ${/** @type {Error} */ (problem).message}`);
      }
      picker.value = "";
    });
    const click = () => picker.click();
    return row(picker, html("button", { class: "quiet", click }, "Read a b-file"));
  }

  #enemies() {
    const element = html("div", { class: "field" });
    this.#updates.push(() => {
      const colors = this.#draft.enemies.map((_, player) => this.#color(player));
      fill(element, ...enemyMatrix(this.#draft, this.#about.enemies, colors, this.#change));
    });
    return field("Blocked by", element, this.#error("blocked-by"));
  }

  /** @param {number} player */
  #color = (player) => this.#draft.colors[player] || (this.#run?.colors[player] ?? "#808080");

  #build() {
    const { process, pieceFlag } = this.#draft;
    [this.#built, this.#updates] = [process, []];
    this.#errors.clear();
    const players = new Players(this.#about, process, {
      change: this.#change,
      setValue: this.#setValue,
      color: this.#color,
    });
    this.#updates.push(() => players.show(this.#draft, this.#run));
    const flags = this.#about.flags[process];
    const prefer = flags.find(({ name }) => name === "prefer");
    const rest = flags.filter(({ name }) => !TAILORED.includes(name));
    const fields = rest.map((flag) =>
      flag.name === "labels" ? this.#plain(flag, this.#labelsFile()) : this.#plain(flag),
    );
    const names = rest.map(({ name }) => name.replaceAll("-", " ")).join(", ");
    const more = html(
      "details",
      {},
      html("summary", {}, html("span", {}, "More"), html("span", { class: "hint" }, names)),
      html("div", { class: "stack" }, ...fields),
    );
    // A flag that is set is never out of sight unless the user has put it away.
    let set = "";
    this.#updates.push(() => {
      const now = String(rest.map(({ name }) => name).filter((name) => this.#draft.flags[name]));
      more.open ||= now !== "" && now !== set;
      set = now;
    });
    const caption = { place: "Players", walk: "Walkers" }[process] ?? "Piece";
    fill(
      this.element,
      this.#processes(),
      this.#board(),
      field(caption, players.element, this.#error(pieceFlag), players.footer),
      process === "place" && this.#enemies(),
      prefer && this.#keys(prefer),
      more,
    );
  }
}
