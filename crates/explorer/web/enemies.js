// The enemy matrix: whose attacks keep each player off a cell.

import { arrowGrid, dot, html } from "./dom.js";

/** @import { Draft } from "./draft.js" */

/**
 * @param {Draft} draft
 * @param {string[]} names The matrices that have one.
 * @param {string[]} colors
 * @param {(change: (draft: Draft) => unknown) => void} change
 */
export function enemyMatrix({ enemies, flags, pieces }, names, colors, change) {
  const chosen = flags["blocked-by"] || (pieces.length > 1 ? "others" : "all");
  const choices = names.map((name) => {
    const click = () => change(({ flags }) => (flags["blocked-by"] = name));
    const label = `Blocked by ${name}`;
    return html("button", { "aria-label": label, "aria-pressed": name === chosen, click }, name);
  });
  const buttons = enemies.map((row, player) =>
    row.map((on, enemy) => {
      const label = `Player ${player + 1} is blocked by player ${enemy + 1}`;
      const click = () => change((draft) => draft.toggleEnemy(player, enemy));
      return html("button", { "aria-label": label, title: label, "aria-pressed": on, click });
    }),
  );
  arrowGrid(buttons);
  const rows = buttons.flatMap((row, player) => [dot(colors[player]), ...row]);
  const matrix = html("div", { class: "matrix" }, html("span"), ...colors.map(dot), ...rows);
  matrix.style.setProperty("--columns", String(enemies.length + 1));
  const hint = html(
    "p",
    { class: "hint" },
    "A row marks whose attacks keep that player off a cell.",
  );
  return [
    html("div", { class: "segments" }, ...choices),
    html("div", { class: "row enemies" }, matrix, hint),
  ];
}
