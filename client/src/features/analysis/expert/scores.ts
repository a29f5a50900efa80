import type { ScoreCell } from "../../../wire/types";

/** A row or column of the score table. */
export interface Need {
  away: number;
  crawford: boolean;
}

/** 1-away comes twice where there is a Crawford game to show: in it, and after it. */
export function needsUpTo(length: number, withCrawford: boolean): Need[] {
  const needs = Array.from({ length }, (_, i) => ({ away: i + 1, crawford: false }));
  return withCrawford ? [{ away: 1, crawford: true }, ...needs] : needs;
}

/** Finds the cell of a row and a column. With both at 1-away there is no Crawford game. */
export function cellFinder(cells: readonly ScoreCell[]) {
  const byScore = new Map(cells.map((cell) => [`${cell.away} ${cell.crawford}`, cell]));
  return (own: Need, other: Need) =>
    byScore.get(`${own.away},${other.away} ${own.crawford || other.crawford}`);
}

/** What the other choice would lose: for a play, the one that is best at the board's own score. */
export function gapOf({ lines, action }: ScoreCell, usual: string, isDoubled: boolean): number {
  const [first = 0, taken = 0, passed = 0] = lines.map((line) => line.equity);
  if (!action) return first - (lines.find((line) => line.name === usual)?.equity ?? first);
  return Math.abs(isDoubled ? taken - passed : first - Math.min(taken, passed));
}
