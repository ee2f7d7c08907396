/** A scene of src/draw, as `src/draw/json.rs` writes it. The engine only carries it. */
export interface Picture {
  /** In character cells, as are the places of the shapes. */
  width: number;
  height: number;
  shapes: Shape[];
  /** The same in characters, as a transcript has it. */
  text: string;
  description: string | null;
  /** If there is one, it is drawn instead of the shapes. */
  figure: Figure | null;
  /** Only in the window of a game. */
  controls: Controls | null;
}

export type Ink = "plain" | "faint" | "red" | "green" | "blue" | "accent";

export interface Point {
  x: number;
  y: number;
}

export interface Area extends Point {
  width: number;
  height: number;
}

export type Shape = { ink: Ink } & (
  | { kind: "text" | "chip"; area: Area; text: string; align: "start" | "middle" | "end" }
  | { kind: "tile" | "vertex" | "bar"; area: Area }
  | { kind: "line" | "arrow" | "branch"; points: Point[] }
);

export type Figure =
  | { kind: "table"; spots: Spot[] }
  | { kind: "deal"; packets: Packet[] }
  | { kind: "letters"; letters: (Letter | null)[] };

export interface Spot {
  name: string;
  /** A card that lies face down has no name. */
  card: { id: string; name: string | null; isQueen: boolean } | null;
  mark: { text: string; ink: Ink } | null;
  /** What a click on it answers. */
  key: string | null;
}

export interface Packet {
  /** How many packets would fit on its left. */
  place: number;
  /** From the bottom up. */
  cards: PlayingCard[];
  /** It is the next to move. */
  isMarked: boolean;
}

export interface PlayingCard {
  row: number;
  rank: string;
  suit: string;
  isRed: boolean;
}

export interface Letter {
  letter: string;
  isVowel: boolean;
}

export interface Controls {
  title: string;
  status: string;
  /** What has just happened. */
  news: string;
  instruction: string;
  /** The first is the usual one. */
  choices: { answer: string; label: string }[];
  wantsWord: boolean;
  /** How many milliseconds the cards take to move, if the game sets the pace. */
  motion: number | null;
}
