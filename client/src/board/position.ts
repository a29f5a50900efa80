export type Color = "white" | "black";

/** Each side's 26 counts in its own numbering: index 0 is borne off and 25 is the bar. */
export type Checkers = Record<Color, readonly number[]>;

/** One checker's journey, in its own side's numbering. */
export interface Move {
  source: number;
  target: number;
}

export interface Step extends Move {
  die: number;
  hit: boolean;
}

export const OFF = 0;
export const BAR = 25;
export const COLORS: readonly Color[] = ["white", "black"];

const side = Array.from({ length: 26 }, (_, point) => ({ 6: 5, 8: 3, 13: 5, 24: 2 })[point] ?? 0);
export const START: Checkers = { white: side, black: side };

export const opponent = (color: Color): Color => (color === "white" ? "black" : "white");

export function countAt(position: Checkers, color: Color, point: number): number {
  return position[color][point] ?? 0;
}

/** How many enemy checkers stand on `color`'s `point`. */
export function enemiesAt(position: Checkers, color: Color, point: number): number {
  return point === OFF || point === BAR ? 0 : countAt(position, opponent(color), 25 - point);
}

export function pips(position: Checkers, color: Color): number {
  return position[color].reduce((sum, count, point) => sum + count * point, 0);
}

export function rearmost(position: Checkers, color: Color): number {
  return position[color].findLastIndex((count) => count > 0);
}

/** The position after `color` makes these moves; a blot that one lands on goes to the bar. */
export function applyMoves(position: Checkers, color: Color, moves: readonly Move[]): Checkers {
  const mine = [...position[color]];
  const theirs = [...position[opponent(color)]];
  const add = (counts: number[], point: number, change: number) => {
    counts[point] = (counts[point] ?? 0) + change;
  };
  for (const { source, target } of moves) {
    add(mine, source, -1);
    add(mine, target, 1);
    if (target !== OFF && theirs[25 - target] === 1) {
      add(theirs, 25 - target, -1);
      add(theirs, BAR, 1);
    }
  }
  return color === "white" ? { white: mine, black: theirs } : { white: theirs, black: mine };
}
