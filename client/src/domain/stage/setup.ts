import { BAR, type Checkers, type Color, OFF, opponent, START } from "../../board/position";
import type { GameView, Setup as WireSetup } from "../../wire/types";

export type Setup = Omit<WireSetup, "board"> & { board: Checkers };

const noCheckers = Array.from({ length: 26 }, (_, point) => (point === OFF ? 15 : 0));
export const EMPTY: Checkers = { white: noCheckers, black: noCheckers };

export const OPENING: Setup = {
  board: START,
  turn: "white",
  dice: null,
  doubled: false,
  cube: { value: 1, owner: null },
  length: null,
  score: { white: 0, black: 0 },
  crawford: false,
  jacoby: false,
  beavers: false,
};

export function setupOf(game: GameView): Setup {
  const { board, dice, cube, length, score, rules } = game;
  return {
    ...{ board, dice, cube, length, score },
    turn: game.turn ?? "white",
    doubled: game.phase === "doubled",
    crawford: game.crawford === "during",
    jacoby: rules.jacoby,
    beavers: rules.beavers,
  };
}

export const couldBeCrawford = ({ length, score }: Setup): boolean =>
  length !== null && (score.white === length - 1) !== (score.black === length - 1);

export const cubeIsAvailable = ({ length, crawford, cube, turn }: Setup): boolean =>
  length !== 1 && !crawford && cube.owner !== opponent(turn);

/** Drops whatever an edit has made impossible, so that the editor never holds a contradiction. */
export function consistent(edited: Setup): Setup {
  const setup = { ...edited };
  const { length, score } = setup;
  const most = length ? length - 1 : 0;
  setup.score = { white: Math.min(score.white, most), black: Math.min(score.black, most) };
  setup.crawford &&= couldBeCrawford(setup);
  setup.jacoby &&= !length;
  setup.beavers &&= !length;
  if (setup.crawford || length === 1) setup.cube = OPENING.cube;
  setup.doubled &&= !setup.dice && cubeIsAvailable(setup);
  return setup;
}

/**
 * Moves one checker, in its own side's numbering. Opposing checkers on the target leave the board.
 * Null if there is none to move.
 */
export function moved(board: Checkers, color: Color, from: number, to: number): Checkers | null {
  if (!board[color][from]) return null;
  const mine = board[color].map((count, point) => count - +(point === from) + +(point === to));
  const facing = to === OFF || to === BAR ? -1 : BAR - to;
  const displaced = board[opponent(color)][facing] ?? 0;
  const theirs = board[opponent(color)].map((count, point) =>
    point === facing ? 0 : point === OFF ? count + displaced : count,
  );
  return color === "white" ? { white: mine, black: theirs } : { white: theirs, black: mine };
}

/** The analysis board's address for a position ID. */
export const addressOf = (id: string) => `/analysis?id=${encodeURIComponent(id)}`;
