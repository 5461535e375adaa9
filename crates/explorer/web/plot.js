// The panel that plots the board on show, or some terms.

import { action, fileName, outcome, save } from "./actions.js";
import { Refusal, coalesced, sleep } from "./api.js";
import { drawChart } from "./chart.js";
import { fill, html, row, showMessage } from "./dom.js";
import { isLight } from "./marks.js";
import { TermsChoice } from "./terms.js";

/** @import { Chart } from "./chart.js" */
/** @import { Scene, Subject } from "./scene.js" */
/** @import { Store } from "./state.js" */
/** @import { BoardPlot, Run } from "./types.js" */

const ACCENT = "#d9453c";
/** The milliseconds between plots while a run plays. */
const REST = 200;

export class Plot {
  /** @type {Chart | null} */
  #chart = null;
  /** @type {{query: string, loaded: Promise<Chart>, stop: AbortController} | null} */
  #terms = null;
  #figure = html("div", { class: "field" });
  #message = outcome();
  #body;
  #scene;
  #choice;

  /** Catches up with the run and the choice of terms. */
  follow = coalesced(
    () => this.#follow(),
    (problem) => {
      if (problem instanceof DOMException || (problem instanceof Refusal && problem.gone)) return;
      this.#draw(null);
      this.#message.className = "error";
      showMessage(this.#message, problem);
    },
  );

  /**
   * @param {HTMLElement} body
   * @param {Scene} scene
   * @param {Store} store
   */
  constructor(body, scene, store) {
    this.#body = body;
    this.#scene = scene;
    const others = [new Option("The board on show", "")];
    const changed = () => (this.#dropTerms(), this.follow());
    this.#choice = new TermsChoice(store, { label: "What to plot", count: 1000, others, changed });
    const saved = outcome();
    const buttons = ["SVG", "PNG"].map((kind) =>
      action(`Save as ${kind}`, "Saved", saved, () => this.#save(kind)),
    );
    fill(body, this.#choice.element, this.#figure, this.#message, row(...buttons), saved);
  }

  /** @param {Run | null} run */
  show(run) {
    this.#choice.show(run);
    this.#dropTerms();
    this.follow();
  }

  #dropTerms() {
    this.#terms?.stop.abort();
    this.#terms = null;
  }

  async #follow() {
    const { subject } = this.#scene;
    if (!subject || this.#body.parentElement?.hidden) {
      this.#dropTerms();
      return this.#draw(null);
    }
    if (!this.#choice.chosen) showMessage(this.#message, "");
    this.#draw(await (this.#choice.chosen ? this.#termsChart() : this.#boardChart(subject)));
    await sleep(REST);
  }

  /**
   * @param {Subject} subject
   * @returns {Promise<Chart>}
   */
  async #boardChart({ run, progress }) {
    /** @type {BoardPlot} */
    const plot = await run.get("plot", { count: progress.shown });
    const series = plot.series.map(({ player, ...rest }) => ({
      ...rest,
      color: player === null ? ACCENT : (this.#scene.colors[player - 1] ?? run.info.empty),
      dashed: player === 0,
    }));
    return { ...plot, series };
  }

  /** The terms do not change as the run plays, so they are fetched once. */
  #termsChart() {
    const query = JSON.stringify(this.#choice.query);
    if (query !== this.#terms?.query) {
      const stop = new AbortController();
      this.#terms = { query, stop, loaded: this.#loadTerms(stop.signal) };
    }
    return this.#terms.loaded;
  }

  /**
   * @param {AbortSignal} signal
   * @returns {Promise<Chart>}
   */
  async #loadTerms(signal) {
    const { name } = this.#choice;
    this.#draw(null);
    this.#message.className = "hint";
    showMessage(this.#message, "Computing the terms…");
    const { body, note } = await this.#choice.fetch(signal);
    const lines = (await body.text()).split("\n").filter(Boolean);
    const [x, y] = [0, 1].map((column) => lines.map((line) => Number(line.split(" ")[column])));
    showMessage(this.#message, note ?? "");
    const series = [{ name, color: ACCENT, y }];
    return { title: `The terms of ${name}`, axes: ["n", "a(n)"], dots: true, x, series };
  }

  get #colors() {
    const light = isLight(this.#scene.backdrop);
    return light ? { paper: "#ffffff", ink: "#55514a" } : { paper: "#1b1d23", ink: "#c4c5ca" };
  }

  /** @param {Chart | null} chart */
  #draw(chart) {
    this.#chart = chart;
    const style = { ...this.#colors, width: 272, height: 150, standalone: false };
    const dashed = chart?.series.find(({ dashed }) => dashed);
    const caption = chart && chart.title + (dashed ? ". The dotted line is the empty cells." : "");
    fill(this.#figure, chart && drawChart(chart, style), html("p", { class: "hint" }, caption));
  }

  /** @param {string} kind */
  async #save(kind) {
    await this.follow();
    const [chart, info] = [this.#chart, this.#scene.subject?.run.info];
    if (!chart || !info) throw new Error("There is no plot to save.");
    const titled = {
      ...chart,
      title: `${chart.title}: ${info.rules.replace(/(?<=^.{90}).+/s, "…")}`,
    };
    const figure = drawChart(titled, {
      ...this.#colors,
      width: 800,
      height: 500,
      standalone: true,
    });
    const file = new Blob([new XMLSerializer().serializeToString(figure)], {
      type: "image/svg+xml",
    });
    const name = `${fileName(info.title)}-plot.${kind.toLowerCase()}`;
    save(kind === "SVG" ? file : await rasterise(file), name);
  }
}

/** @param {Blob} file An SVG, which becomes a PNG of twice its size. */
async function rasterise(file) {
  const image = html("img", { src: URL.createObjectURL(file) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = new OffscreenCanvas(2 * image.naturalWidth, 2 * image.naturalHeight);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
