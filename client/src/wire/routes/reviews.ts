// Written by tools/generate_types.py from barpoint.server.routes.reviews. Do not edit.
import type { BoardView, CubeView, EngineNotice, Side, StepView, Tally } from "../protocol";
import type { ReasonView } from "./coach";

export interface Started {
  id: string | null;
  /** In place of a review: the XGID of a file that holds only a position. */
  position: string | null;
}

export interface Rating {
  pr: number | null;
  level: SkillLevel | null;
  decisions: number;
  equity_lost: number;
}

export interface PlayerSummary {
  total: Rating;
  plays: Rating;
  cube: Rating;
  errors: number;
  blunders: number;
  luck: number;
}

export interface ReviewedPlayer {
  side: Side;
  name: string;
  /** None until the review is finished. */
  summary: PlayerSummary | null;
}

export interface ReviewListing {
  id: string;
  created: number;
  played_on: string;
  players: [ReviewedPlayer, ReviewedPlayer];
  you: Side | null;
  match_id: string | null;
  plies: number;
  network: string | null;
}

export interface ReviewList {
  reviews: ReviewListing[];
}

export interface Choice {
  /** A play's notation, or no_double, double, take, pass, beaver or raccoon. */
  name: string;
  steps: StepView[];
}

/** A roll with its play, or a cube decision. The board and cube are those before it. */
export interface Turn {
  /** The indexes of the game, and of the action within it. */
  at: [number, number];
  side: Side;
  kind: DecisionKind;
  board: BoardView;
  cube: CubeView;
  dice: [number, number] | null;
  xgid: string;
  made: Choice;
  /** None where nothing was judged. */
  best: Choice | null;
  label: Label;
  loss: number;
  forced: boolean;
  illegal: boolean;
  luck: number | null;
  /** Afterwards: White's chance in a match, or expected lead in points in a session. */
  standing: number | null;
}

export interface ReviewedGame {
  score: Tally;
  crawford: boolean;
  winner: Side | null;
  points: number | null;
  ending: Ending | null;
  oddities: OddityKind[];
}

export interface Findings {
  length: number | null;
  has_cube: boolean;
  score: Tally;
  winner: Side | null;
  helped: Side[];
  games: ReviewedGame[];
  turns: Turn[];
}

export interface Review {
  listing: ReviewListing;
  progress: number;
  engine: EngineNotice;
  /** None until the review is finished. */
  findings: Findings | null;
}

export interface Alternative {
  name: string;
  steps: StepView[];
  equity: number;
  loss: number;
  win: number;
  win_gammon: number;
  lose_gammon: number;
  plies: number;
  standard_error: number | null;
  made: boolean;
}

export interface TurnDetail {
  alternatives: Alternative[];
  /** The doubler's equities: no double, double and take, double and pass. */
  cube: [number, number, number] | null;
  plies: number;
  rollout_games: number | null;
  may_deepen: boolean;
  reasons: ReasonView[];
}

export interface CloserLook {
  method: "deeper" | "rollout";
}

export interface Repeat {
  plies?: number;
}

export type SkillLevel = "world_champion" | "world_class" | "expert" | "advanced" | "intermediate" | "casual" | "beginner" | "novice";

export type DecisionKind = "play" | "double" | "take";

export type Label = "good" | "error" | "blunder";

export type Ending = "borne_off" | "dropped" | "resigned";

export type OddityKind = "illegal_play" | "illegal_double" | "set_up" | "odd_result" | "odd_score" | "unfinished" | "unlimited_play";
