// The key to the picture, which is always on show: what each colour and mark stands for.

import { dot, fill, grouped, html } from "./dom.js";
import { markIcon } from "./marks.js";

/** @import { Child } from "./dom.js" */
/** @import { Scene, Subject } from "./scene.js" */

/**
 * @param {HTMLElement} element
 * @param {Scene} scene
 */
export function showKey(element, scene) {
  const { subject } = scene;
  element.hidden = !subject;
  if (!subject) return;
  const { process, lattice } = subject.run.info;
  const layer = lattice === "cubic" && process !== "walk";
  const { proof } = subject.run;
  const { scrollTop } = element;
  fill(
    element,
    ...(process === "place" ? [players(subject)] : []),
    ...(process === "mex" ? values(subject, scene) : []),
    ...(process === "walk" ? walk(subject, scene) : []),
    proof &&
      html(
        "p",
        { class: "hint" },
        html("b", {}, "Settled"),
        ` from ring ${grouped(proof.from_ring)} with period ${grouped(proof.period)}, `,
        "and proved to stay so.",
      ),
    layer &&
      html("p", { class: "hint" }, "Only the layer z = 0 is drawn. Counts are of all layers."),
  );
  element.scrollTop = scrollTop;
}

/**
 * @param {string} color
 * @param {string} number
 * @param {string} name
 * @param {string[]} figures
 */
function row(color, number, name, ...figures) {
  const cells = [html("b", {}, number), html("span", { class: "name", title: name }, name)];
  return html("li", {}, dot(color), ...cells, ...figures.map((text) => html("span", {}, text)));
}

/** @param {Subject} subject */
function players({ run, progress, colors }) {
  /** @param {string} count */
  const figures = (count) => [
    grouped(BigInt(count)),
    `${((100 * Number(count)) / Math.max(progress.shown, 1)).toFixed(1)}%`,
  ];
  const [empty, ...pieces] = progress.owned;
  const rows = run.info.pieces.map(({ name }, player) =>
    row(colors[player], String(player + 1), name, ...figures(pieces[player])),
  );
  return html(
    "ul",
    { class: progress.shown < 1e10 ? "players" : "players long" },
    ...rows,
    row(run.info.empty, "", "empty", ...figures(empty)),
  );
}

/**
 * A colour map between its two ends.
 * @param {string[]} ramp
 * @param {string} from
 * @param {string} to
 */
function scale(ramp, from, to) {
  const bar = html("span", { class: "ramp" });
  const stops = ramp.filter((_, at) => at % 15 === 0);
  bar.style.background = `linear-gradient(to right, ${stops})`;
  return html("p", { class: "scale" }, html("span", {}, from), bar, html("span", {}, to));
}

/**
 * @param {Subject} subject
 * @param {Scene} scene
 */
function values({ progress }, { ramp }) {
  const [least, largest] = progress.values ?? [0, 0];
  return [scale(ramp, `value ${grouped(least)}`, grouped(largest))];
}

/**
 * @param {Subject} subject
 * @param {Scene} scene
 * @returns {Child[]}
 */
function walk({ run, progress }, { ramp, colors, byWalker, backdrop }) {
  const walkers = run.info.pieces.map(({ name }, walker) =>
    row(byWalker ? colors[walker] : "", String(walker + 1), name, "", ""),
  );
  const names = [...new Set(progress.marks.map(({ mark }) => mark))];
  const marks = names.map((mark) => html("li", {}, markIcon(mark, backdrop), mark));
  return [
    walkers.length > 1 && html("ul", { class: "players" }, ...walkers),
    !byWalker && scale(ramp, "move 0", grouped(progress.shown)),
    html("ul", { class: "marks" }, ...marks),
  ];
}
