// Written by tools/generate_types.py from barpoint.server.routes.practice. Do not edit.
import type { GameView, LegalSteps, Side, StepChoice } from "../protocol";
import type { CubeAnswer, PlayAnswer } from "./coach";

/** A finished review whose mistakes have not been collected. */
export interface NewReview {
  id: string;
  white: string;
  black: string;
  /** The side that this browser played, or whose name it has claimed before; else unknown. */
  color: Side | null;
}

export interface PracticeView {
  puzzles: number;
  due: number;
  /** In milliseconds from now. */
  next_due: number | null;
  matches: number;
  new_reviews: NewReview[];
}

export interface Claim {
  /** None leaves the match out of practice and progress. */
  color: Side | null;
}

export interface PuzzleView {
  id: string;
  game: GameView;
  legal: LegalSteps | null;
  /** How many puzzles are due, this one included. */
  due: number;
}

export interface Attempt {
  action: "play" | "roll" | "double" | "take" | "drop" | "give_up";
  steps?: StepChoice[];
}

export interface Solution {
  right: boolean;
  /** What the answer loses; None after giving up. */
  loss: number | null;
  advice: PlayAnswer | CubeAnswer;
  /** What was done in the match: a play's notation, no_double, double, take or pass. */
  blunder: string;
  blunder_loss: number;
  /** When this puzzle comes back, in milliseconds from now. */
  next_due: number;
}
