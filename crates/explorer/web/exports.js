// Ways to take a result away: a PNG, a b-file, a program, the command, the link.

import { action, copy, fileName, outcome, save } from "./actions.js";
import { request } from "./api.js";
import { field, fill, html, row } from "./dom.js";
import { bare } from "./link.js";
import { look } from "./scene.js";
import { TermsChoice } from "./terms.js";

/** @import { Scene, Subject } from "./scene.js" */
/** @import { Store } from "./state.js" */
/** @import { Box, Run } from "./types.js" */

const SIZES = ["1024", "2048", "4096", "8192"];

/** @type {{language: string, label: string, suffix: string, usage: (file: string) => string}[]} */
const PROGRAMS = [
  { language: "python", label: "Python", suffix: "py", usage: (file) => `python3 ${file} 1000` },
  {
    language: "pari",
    label: "PARI/GP",
    suffix: "gp",
    usage: (file) => `echo 'bfile(1000)' | gp -q ${file}`,
  },
];

/**
 * The corners of the cells in a window, as `--region` takes them.
 * @param {Box} box
 * @param {Run} run
 */
function cellsUnder([left, bottom, right, top], { rowStep: [shear, pitch] }) {
  const [low, high] = [bottom / pitch, top / pitch];
  return String([left - shear * high, low, right - shear * low, high].map(Math.round));
}

export class Exports {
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
  #scene;
  #terms;

  /**
   * @param {HTMLElement} body
   * @param {Scene} scene
   * @param {Store} store
   * @param {() => Promise<void>} rest Pauses, and waits for the picture of the state.
   */
  constructor(body, scene, store, rest) {
    this.#scene = scene;
    const terms = (this.#terms = new TermsChoice(store, { label: "Sequence", count: 10000 }));
    const [ofPicture, ofTerms, ofCopy] = [outcome(), outcome(), outcome()];
    for (const choice of [this.#part, this.#size]) {
      choice.addEventListener("change", () => this.update());
    }
    const subject = async () => {
      await rest();
      if (!scene.subject) throw new Error("No run is on show. Choose rules first.");
      return scene.subject;
    };

    const savePicture = action("Save PNG", "Saved", ofPicture, async (signal) => {
      const shown = await subject();
      const { run } = shown;
      const query = { ...this.#picture(shown), rules: run.info.saved ? undefined : run.info.rules };
      const { body } = await run.request("picture", query, { signal });
      save(body, `${fileName(run.info.title)}.png`);
    });
    const saveTerms = action("Save b-file", "Saved", ofTerms, async (signal) => {
      const name = terms.id ? `b${terms.id.slice(1)}.txt` : "b-file.txt";
      const { body, note } = await terms.fetch(signal);
      if (!body.size) throw new Error(`Nothing was saved. ${note}`);
      save(body, name);
      return note;
    });
    const savePrograms = PROGRAMS.map(({ language, label, suffix, usage }) =>
      action(`Save ${label}`, "Saved", ofTerms, async (signal) => {
        const { body } = await request("program", { ...terms.source, language }, { signal });
        const name = `${terms.id ?? "program"}.${suffix}`;
        save(body, name);
        return `This prints 1000 terms, and needs no gambado: ${usage(name)}`;
      }),
    );
    const copyCommand = action("Copy command", "Copied", ofCopy, async () => {
      await subject();
      await copy(this.#command.textContent ?? "");
    });
    const copyLink = action("Copy link", "Copied", ofCopy, async () => {
      if (store.state?.playing) await rest();
      store.flush();
      await copy(location.href);
    });
    fill(
      body,
      field("Picture", row(this.#part, this.#size), savePicture, ofPicture),
      field("Terms", terms.element, saveTerms, row(...savePrograms), ofTerms),
      field("Command", this.#command, row(copyCommand, copyLink), ofCopy),
    );
  }

  /** @param {Run | null} run */
  show(run) {
    // A window on a projection is no region of cells.
    this.#part.hidden = run?.lattice === "cubic" && run.process === "walk";
    this.#terms.show(run);
    this.update();
  }

  /**
   * The options that give a picture the page's colours. A placement's empty cells have their own.
   * @param {Subject} subject
   */
  #picture(subject) {
    const { info } = subject.run;
    const whole = this.#part.hidden || !this.#part.value;
    const region = whole ? undefined : cellsUnder(this.#scene.camera.box(), info);
    const background = info.process === "place" ? undefined : bare([this.#scene.backdrop]);
    return { ...look(subject), background, size: this.#size.value, region };
  }

  update() {
    const { subject } = this.#scene;
    if (!subject) return void fill(this.#command);
    const { count, ...options } = this.#picture(subject);
    const flags = { [subject.run.isWalk ? "moves" : "cells"]: count, ...options };
    // The rules come quoted, and the rest needs no quotes.
    const words = Object.entries(flags).flatMap(([name, value]) =>
      value === undefined ? [] : `--${name} ${value}`,
    );
    const command = `gambado ${subject.run.info.rules} ${words.join(" ")} -o picture.png`;
    if (this.#command.textContent !== command) this.#command.textContent = command;
  }
}
