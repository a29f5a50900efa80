// Written by tools/generate_types.py from barpoint.server.routes.progress. Do not edit.

export interface Rating {
  pr: number | null;
  decisions: number;
  level: SkillLevel | null;
}

export interface RatedMatch {
  key: string;
  review: string;
  /** In milliseconds since 1970. */
  played: number;
  opponent: string;
  help_used: boolean;
  rating: Rating;
  /** With as many matches before it as make up `recent_decisions`. */
  pooled: Rating;
}

export interface LessonLink {
  id: string;
  title: string;
}

export interface CostlyKind {
  kind: Kind;
  mistakes: number;
  /** The part of the whole PR that it accounts for. */
  pr: number;
  lesson: LessonLink | null;
}

export interface ProgressView {
  total: Rating;
  plays: Rating;
  cube: Rating;
  recent_decisions: number;
  /** Oldest first. */
  matches: RatedMatch[];
  /** Costliest first. */
  kinds: CostlyKind[];
}

export type SkillLevel = "world_champion" | "world_class" | "expert" | "advanced" | "intermediate" | "casual" | "beginner" | "novice";

export type Kind = "point" | "prime" | "anchor" | "home-board" | "builders" | "slot" | "unstack" | "split" | "escape" | "block" | "in-play" | "timing" | "hit" | "hit-twice" | "point-on-blot" | "tempo" | "no-hit" | "aim" | "shots" | "blots" | "duplication" | "bold" | "safe" | "run" | "contact" | "crossover" | "clear-rear" | "safe-bear-off" | "bear-off" | "save-gammon" | "win-gammon" | "cube-race" | "cube-position" | "cube-threats" | "cube-gammons" | "take-point" | "doubling-window" | "too-good" | "dead-cube" | "post-crawford" | "score" | "last-roll" | "close" | "forced" | "equity";
