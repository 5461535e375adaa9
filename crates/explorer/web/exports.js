// Ways to take a result away: a PNG, a b-file, the command, the link.

import { request } from "./api.js";
import { field, fill, html } from "./dom.js";
import { look } from "./scene.js";

/** @import { Scene } from "./scene.js" */

const SIZES = ["1024", "2048", "4096", "8192"];

/**
 * A button that runs a task, offers to cancel it meanwhile, and shows a failure under itself.
 * @param {string} label
 * @param {HTMLElement} error
 * @param {(signal: AbortSignal) => Promise<unknown>} task
 * @param {string} done What the button says for a moment afterwards.
 */
function action(label, error, task, done) {
  const button = html("button", { class: "quiet" }, label);
  /** @type {AbortController | null} */
  let running = null;
  let timer = 0;
  button.addEventListener("click", async () => {
    if (running) return running.abort();
    const { signal } = (running = new AbortController());
    clearTimeout(timer);
    error.textContent = "";
    button.textContent = "Working… Cancel";
    try {
      await task(signal);
      button.textContent = done;
      timer = setTimeout(() => (button.textContent = label), 1200);
    } catch (problem) {
      button.textContent = label;
      if (!signal.aborted && problem instanceof Error) error.textContent = problem.message;
    }
    running = null;
  });
  return button;
}

/**
 * @param {string} path
 * @param {import("./api.js").Query} query
 * @param {string} name
 * @param {AbortSignal} signal
 */
async function download(path, query, name, signal) {
  const href = URL.createObjectURL(await (await request(path, query, { signal })).blob());
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * The corners of the cells in a window, as `--region` takes them.
 * @param {import("./types.js").Box} box
 * @param {string} lattice
 */
function cellsUnder([left, bottom, right, top], lattice) {
  const [shear, pitch] = lattice === "hex" ? [0.5, Math.sqrt(0.75)] : [0, 1];
  const [low, high] = [bottom / pitch, top / pitch];
  return String([left - shear * high, low, right - shear * low, high].map(Math.round));
}

export class Exports {
  #scene;
  #command = html("code", { class: "command" });
  #part = html(
    "select",
    { "aria-label": "Part" },
    new Option("Whole board", ""),
    new Option("This view", "view"),
  );
  #size = html(
    "select",
    { "aria-label": "Size" },
    ...SIZES.map((size) => new Option(`${size} px`, size)),
  );
  #sequence = html("select", { "aria-label": "Sequence" });
  #view = html("input", {
    type: "text",
    class: "code",
    "aria-label": "View, as for --show",
    spellcheck: false,
  });

  /**
   * @param {HTMLElement} body
   * @param {Scene} scene
   * @param {{pause: () => void, writeLink: () => void}} listener
   */
  constructor(body, scene, { pause, writeLink }) {
    this.#scene = scene;
    const [pictureError, termsError, copyError] = [0, 1, 2].map(() =>
      html("p", { class: "error", role: "alert" }),
    );
    const terms = html("input", {
      type: "text",
      value: 10000,
      "aria-label": "Terms",
      inputmode: "numeric",
    });
    for (const choice of [this.#part, this.#size])
      choice.addEventListener("change", () => this.update());
    this.#sequence.addEventListener(
      "change",
      () => (this.#view.hidden = this.#sequence.value !== ""),
    );

    /** @param {AbortSignal} signal */
    const savePicture = async (signal) => {
      if (!scene.subject) return;
      const { id, title } = scene.subject.run;
      pause();
      const name = `${title.toLowerCase().replaceAll("'", "").replace(/\W+/g, "-")}.png`;
      await download(`runs/${id}/picture`, this.#picture(scene.subject), name, signal);
    };
    /** @param {AbortSignal} signal */
    const saveTerms = async (signal) => {
      const id = this.#sequence.value;
      const source = id
        ? { sequence: id }
        : { rules: scene.subject?.run.rules, show: this.#view.value };
      const name = id ? `b${id.slice(1)}.txt` : "b-file.txt";
      await download("terms", { ...source, terms: terms.value }, name, signal);
    };
    const copyCommand = () => navigator.clipboard.writeText(this.#command.textContent ?? "");
    const copyLink = () => (writeLink(), navigator.clipboard.writeText(location.href));
    /** @param {import("./dom.js").Child[]} children */
    const row = (...children) => html("div", { class: "row" }, ...children);
    fill(
      body,
      field(
        "Picture",
        row(this.#part, this.#size),
        action("Save PNG", pictureError, savePicture, "Saved"),
        pictureError,
      ),
      field(
        "Terms",
        this.#sequence,
        this.#view,
        row(
          terms,
          html("span", { class: "hint" }, "terms"),
          action("Save b-file", termsError, saveTerms, "Saved"),
        ),
        termsError,
      ),
      field(
        "Command",
        this.#command,
        row(
          action("Copy command", copyError, copyCommand, "Copied"),
          action("Copy link", copyError, copyLink, "Copied"),
        ),
        copyError,
      ),
    );
  }

  /** @param {import("./types.js").Run} run */
  show({ sequences, view, lattice, process }) {
    // A window on a projection is no region of cells.
    this.#part.hidden = lattice === "cubic" && process === "walk";
    const options = sequences.map(({ id, title }) => new Option(`${id}: ${title}`, id));
    fill(this.#sequence, ...options, new Option("A view of your own", ""));
    this.#view.value = view;
    this.#view.hidden = sequences.length > 0;
    this.#sequence.hidden = sequences.length === 0;
  }

  /** @param {import("./scene.js").Subject} subject */
  #picture(subject) {
    const whole = this.#part.hidden || !this.#part.value;
    const region = whole ? undefined : cellsUnder(this.#scene.camera.box(), subject.run.lattice);
    return { ...look(subject), size: this.#size.value, region };
  }

  update() {
    const { subject } = this.#scene;
    if (!subject) return;
    const { count, ...options } = this.#picture(subject);
    const flags = { [subject.run.process === "walk" ? "moves" : "cells"]: count, ...options };
    // The server has quoted the rules, and the rest needs no quotes.
    const words = Object.entries(flags).flatMap(([name, value]) =>
      value === undefined ? [] : `--${name} ${value}`,
    );
    const command = `gambado ${subject.run.rules} ${words.join(" ")} -o picture.png`;
    if (this.#command.textContent !== command) this.#command.textContent = command;
  }
}
