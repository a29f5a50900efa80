// Written by tools/generate_types.py from barpoint.server.routes.coach. Do not edit.
import type { StepChoice, StepView } from "../protocol";

export type Steps = StepChoice[];

export type CubeChoice = "roll" | "double" | "take" | "drop";

export type Verdict = "no_double" | "double_take" | "double_pass" | "too_good";

export interface Question {
  /** An XGID or a GNU ID. With dice it asks for a play, and without for a cube decision. */
  position: string;
  /** A play in notation, to contrast with the best. */
  played?: string | null;
  /** Advise the player who is doubled, not the one on roll. */
  answering?: boolean;
  plies?: number;
}

export interface TurnQuestion {
  seq: number;
  /** The play so far. */
  steps?: Steps;
}

export interface Intention {
  seq: number;
  action: CubeChoice | "play";
  steps?: Steps;
}

export interface ReasonView {
  kind: Kind;
  text: string;
  spans: Span[];
  /** In the advised player's numbering: 25 is their bar, and 0 their opponent's. */
  points: number[];
  rolls: [number, number][];
  drawback: boolean;
}

/** Gammons include backgammons. */
export interface Outcome {
  win: number;
  win_gammon: number;
  lose_gammon: number;
}

export interface Candidate {
  notation: string;
  steps: StepView[];
  equity: number;
  loss: number;
  chances: Outcome;
  plies: number;
}

export interface PlayAnswer {
  type: "play";
  reasons: ReasonView[];
  best: Candidate;
  /** The play that the reasons contrast with; None when there is no other. */
  rival: Candidate | null;
  /** The play asked about, or the best way to finish the one begun. */
  played: Candidate | null;
  /** What is wrong with `played`, without naming the best play. */
  fault: ReasonView | null;
  /** What matters most in the best play, when the rival does it too. It comes before `reasons`. */
  idea: ReasonView | null;
  /** The best few, and always the rival. */
  candidates: Candidate[];
}

/** Chances and equities are the advised player's. */
export interface CubeAnswer {
  type: "cube";
  reasons: ReasonView[];
  answering: boolean;
  /** False when the player on roll may not double, or could gain nothing by it. */
  available: boolean;
  best: CubeChoice;
  action: Verdict;
  no_double: number;
  double_take: number;
  double_pass: number;
  chances: Outcome;
}

export interface Objection {
  advice: PlayAnswer | CubeAnswer;
  loss: number;
}

export type Kind = "point" | "prime" | "anchor" | "home-board" | "builders" | "slot" | "unstack" | "split" | "escape" | "block" | "in-play" | "timing" | "hit" | "hit-twice" | "point-on-blot" | "tempo" | "no-hit" | "aim" | "shots" | "blots" | "duplication" | "bold" | "safe" | "run" | "contact" | "crossover" | "clear-rear" | "safe-bear-off" | "bear-off" | "save-gammon" | "win-gammon" | "cube-race" | "cube-position" | "cube-threats" | "cube-gammons" | "take-point" | "doubling-window" | "too-good" | "dead-cube" | "post-crawford" | "score" | "last-roll" | "close" | "forced" | "equity";

export interface Span {
  text: string;
  term: string | null;
}
