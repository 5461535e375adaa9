// The shapes of the server's answers. Cell numbers are strings, since they can pass 2^53.

/** A point of the plane, in cell widths, y up. */
export type Point = [number, number];
/** Left, bottom, right and top. */
export type Box = [number, number, number, number];

export interface About {
  /** What the command line named. */
  sequence: string | null;
  saved: boolean;
  sequences: number;
  flags: Record<string, Flag[]>;
  boards: { name: string; about: string; lattice: string }[];
  pieces: Record<string, string[]>;
  gallery: { title: string; cards: Card[] }[];
}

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
  /** One for each player, or for each of several walkers. */
  colors: string[];
  /** The colours along a walk. */
  ramps: { light: string[]; dark: string[] } | null;
  sequences: Sequence[];
  view: string;
}

export interface Progress {
  /** The cells or moves that the server has. */
  count: number;
  /** How many of them the rest of this answer is about. */
  shown: number;
  /** Whether the run can go no further. */
  stopped: boolean;
  remark: string | null;
  bounds: Box;
  /** The newest cell shown. */
  last: Place | null;
  starts: Place[];
  walkers: Place[];
}

export interface Place {
  /** The coordinates, as `x,y` or `x,y,z`. */
  cell: string;
  centre: Point;
}

/** A cell's centre, its number, its colour if it has one, and a second line of text. */
export type Face = [number, number, string, string | null, string];

export interface Reason extends Place {
  text: string;
  detail: string;
  tone: "chosen" | "active" | "idle";
}

export interface Story extends Place {
  number: string;
  headline: string;
  player: number | null;
  facts: [string, string][];
  groups: { title: string; player: number | null; reasons: Reason[]; more: number }[];
  caveat: string | null;
  /** Whether asking again will tell more. */
  pending: boolean;
}

export interface Plot {
  title: string;
  unit: string;
  x: number[];
  series: { name: string; player: number | null; y: number[] }[];
}
