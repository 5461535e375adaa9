// Rules as the editor's form holds them: the text of each flag, which need not be valid yet.

/** @import { Run } from "./types.js" */

/** @type {Record<string, {label: string, pieces: string[]}>} */
export const PROCESSES = {
  walk: { label: "Walk", pieces: ["knight"] },
  place: { label: "Place", pieces: ["knight", "knight"] },
  mex: { label: "Mex", pieces: ["queen"] },
};

/** The flags that the list of pieces stands for. */
export const PIECE_FLAGS = ["piece", "pieces", "players", "walkers"];

/** @param {string} word */
const quoted = (word) => `'${word.replaceAll("'", "'\\''")}'`;

/** @type {<T>(list: T[], at: number) => T[]} */
const without = (list, at) => list.filter((_, other) => other !== at);

export class Draft {
  /** @type {Record<string, string>} */
  flags = {};
  /** @type {string[]} The colours that were chosen. An empty one stands for the usual colour. */
  colors = [];
  /** @type {boolean[][]} For each player, whose attacks keep it off a cell. */
  enemies = [];

  /** @param {string} process */
  constructor(process) {
    this.process = process;
    this.pieces = [...PROCESSES[process].pieces];
  }

  /**
   * @param {Run} run
   * @param {string[]} colors
   */
  static of(run, colors) {
    const draft = new Draft(run.process);
    const flags = Object.entries(run.flags).filter(([name]) => !PIECE_FLAGS.includes(name));
    draft.flags = Object.fromEntries(flags);
    draft.pieces = run.pieces.map(({ name }) => name);
    draft.colors = run.colors.map((_, player) => colors[player] ?? "");
    draft.enemies = run.enemies.map((row) => [...row]);
    return draft;
  }

  get pieceFlag() {
    return this.process === "place" ? "pieces" : "piece";
  }

  /** The words that follow `gambado`. */
  get text() {
    // An emptied field must not pass for one player fewer.
    const pieces = this.pieces.map((piece) => piece.trim() || "?").join(" ");
    return this.#words({ [this.pieceFlag]: pieces, ...this.flags });
  }

  /**
   * Rules with nothing that could be wrong but one piece.
   * @param {string} piece
   */
  textWithOnly(piece) {
    return this.#words({ [this.pieceFlag]: piece.trim() || "?", board: this.flags.board ?? "" });
  }

  /** @param {Record<string, string>} flags */
  #words(flags) {
    const given = Object.entries(flags).filter(([, value]) => value.trim());
    return [this.process, ...given.map(([name, value]) => `--${name} ${quoted(value)}`)].join(" ");
  }

  /** Adds a player or walker like the last. It is the enemy of all the others. */
  addPlayer() {
    this.pieces.push(this.pieces.at(-1) ?? "");
    this.#setEnemies([
      ...this.enemies.map((row) => [...row, true]),
      [...this.enemies.map(() => true), false],
    ]);
    this.#changeList("start", / +/, " ", (starts) =>
      starts.length > 1 ? [...starts, ...starts.slice(-1)] : starts,
    );
    this.#changeList("turn-order", /[ ,]+/, ",", (order) => [...order, String(this.pieces.length)]);
  }

  /** @param {number} player From 0. All that belongs to the others stays with them. */
  removePlayer(player) {
    this.pieces = without(this.pieces, player);
    this.colors = without(this.colors, player);
    this.#setEnemies(without(this.enemies, player).map((row) => without(row, player)));
    this.#changeList("start", / +/, " ", (starts) =>
      starts.length > 1 ? without(starts, player) : starts,
    );
    this.#changeList("turn-order", /[ ,]+/, ",", (order) =>
      order
        .map(Number)
        .filter((turn) => turn !== player + 1)
        .map((turn) => String(turn > player ? turn - 1 : turn)),
    );
  }

  /**
   * @param {number} player
   * @param {number} enemy
   */
  toggleEnemy(player, enemy) {
    this.enemies[player][enemy] = !this.enemies[player][enemy];
    this.#setEnemies(this.enemies, true);
  }

  /**
   * A matrix that has a name keeps it, since the name suits any count of players.
   * @param {boolean[][]} enemies
   */
  #setEnemies(enemies, spelledOut = /^\d/.test(this.flags["blocked-by"] ?? "")) {
    this.enemies = enemies;
    if (spelledOut)
      this.flags["blocked-by"] = enemies.map((row) => row.map(Number).join("")).join(",");
  }

  /**
   * @param {string} name A flag that is a list, if it is given.
   * @param {RegExp} between
   * @param {string} separator
   * @param {(items: string[]) => string[]} change
   */
  #changeList(name, between, separator, change) {
    const text = this.flags[name]?.trim();
    if (text) this.flags[name] = change(text.split(between)).join(separator);
  }
}
