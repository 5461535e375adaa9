// The enemy matrix: whose attacks keep each player off a cell.

import { dot, fill, html } from "./dom.js";

/** @type {Record<string, (player: number, enemy: number, players: number) => boolean>} */
const NAMED = {
  others: (player, enemy) => player !== enemy,
  all: () => true,
  previous: (player, enemy, players) => (enemy + 1) % players === player,
};

export class Enemies {
  element = html("div", { class: "field" });
  #changed;

  /** @param {(matrix: string) => void} changed */
  constructor(changed) {
    this.#changed = changed;
  }

  /**
   * @param {import("./types.js").Run} run
   * @param {string[]} colors
   */
  update({ enemies }, colors) {
    const players = enemies.length;
    const choices = Object.entries(NAMED).map(([name, rule]) => {
      const pressed = enemies.every((row, player) =>
        row.every((on, enemy) => on === rule(player, enemy, players)),
      );
      return html(
        "button",
        {
          "aria-label": `Blocked by ${name}`,
          "aria-pressed": pressed,
          click: () => this.#changed(name),
        },
        name,
      );
    });
    /** @type {(player: number, enemy: number) => HTMLElement} */
    const entry = (player, enemy) => {
      const label = `Player ${player + 1} is blocked by player ${enemy + 1}`;
      const click = () => {
        enemies[player][enemy] = !enemies[player][enemy];
        this.#changed(enemies.map((row) => row.map(Number).join("")).join(","));
      };
      return html("button", {
        "aria-label": label,
        title: label,
        "aria-pressed": enemies[player][enemy],
        click,
      });
    };
    const rows = enemies.flatMap((row, player) => [
      dot(colors[player]),
      ...row.map((_, enemy) => entry(player, enemy)),
    ]);
    const matrix = html("div", { class: "matrix" }, html("span"), ...colors.map(dot), ...rows);
    matrix.style.setProperty("--columns", String(players + 1));
    const hint = html(
      "p",
      { class: "hint" },
      "A row marks whose attacks keep that player off a cell.",
    );
    fill(
      this.element,
      html("div", { class: "segments" }, ...choices),
      html("div", { class: "row enemies" }, matrix, hint),
    );
  }
}
