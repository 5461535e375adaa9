// The shapes of the answers to the page's calls. Cell numbers are strings, since they can pass 2^53.

import type { Link } from "./link.js";
import type { Mark } from "./marks.js";

/** A point of the plane, in cell widths, y up. */
export type Point = [number, number];
/** Left, bottom, right and top. */
export type Box = [number, number, number, number];

export interface About {
  /** What the command line named. */
  start: Command | null;
  saved: boolean;
  /** The bytes that all runs may hold. */
  memory: number;
  mostPlayers: number;
  /** The enemy matrices that have names. */
  enemies: string[];
  sequences: number;
  flags: Record<string, Flag[]>;
  boards: { name: string; about: string; lattice: string }[];
  pieces: Record<string, string[]>;
  gallery: { title: string; cards: Card[] }[];
}

/** What a command line asks for, and a remark if the page shows something a little different. */
export type Command = Link & { note?: string };

export interface Flag {
  name: string;
  value: string;
  help: string;
}

export interface Card {
  name: string;
  title: string;
  note: string;
  sequence: string | null;
  rules: string;
  count: number | null;
}

export interface Sequence {
  id: string;
  title: string;
  command: string;
  /** Whether it comes from one run, and not from a sweep. */
  drawable: boolean;
}

export interface Piece {
  name: string;
  leaps: Point[];
  rides: Point[];
}

export interface Run {
  id: string;
  saved: boolean;
  title: string;
  /** The rules as words for a shell, quoted. */
  rules: string;
  process: string;
  flags: Record<string, string>;
  lattice: string;
  pieces: Piece[];
  enemies: boolean[][];
  endless: boolean;
  /** How far right and up each row of cells lies from the one below. */
  rowStep: Point;
  /** The saved run that it shows. The page can compute on from a `continuable` one. */
  file: { count: number; ended: boolean; continuable: boolean } | null;
  /** One for each player of a placement. */
  colors: string[];
  /** The colour of a placement's empty cells. */
  empty: string;
  /** The colour map of a walk or a colouring. */
  ramps: { light: string[]; dark: string[] } | null;
  sequences: Sequence[];
  view: string;
}

export interface Progress {
  /** The cells or moves that are computed. */
  count: number;
  /** How many of them the rest of this answer is about. */
  shown: number;
  /** Whether the run can go no further. */
  stopped: boolean;
  /** Whether that is by its rules. */
  ended: boolean;
  remark: string | null;
  bounds: Box;
  /** The newest cell shown. */
  last: CellRef | null;
  marks: (CellRef & { mark: Mark })[];
  /** A placement's empty cells, and then each player's. */
  owned: string[];
  /** A colouring's least and largest value. */
  values: [number, number] | null;
  /** About how many bytes the run holds. */
  memory: number;
  /** The pattern that a placement is proved to follow for ever. */
  proof: { from_ring: number; period: number } | null;
}

export interface CellRef {
  /** The coordinates, as `x,y` or `x,y,z`. */
  cell: string;
  centre: Point;
}

/** A cell's centre, its number, its colour if it has one, and a second line of text. */
export type NumberedCell = [number, number, string, string | null, string];

export interface Reason extends CellRef {
  text: string;
  detail: string;
  tone: "chosen" | "active" | "idle";
}

export interface Explanation extends CellRef {
  number: string;
  headline: string;
  player: number | null;
  facts: [string, string][];
  groups: { title: string; player: number | null; reasons: Reason[]; more: number }[];
  caveat: string | null;
  /** Whether asking again will tell more. */
  pending: boolean;
}

export interface BoardPlot {
  title: string;
  axes: [string, string];
  x: number[];
  series: { name: string; player: number | null; y: number[] }[];
}
