// Written by tools/generate_types.py from barpoint.server.routes.course. Do not edit.
import type { BoardView, CubeView, LegalSteps, Side, StepChoice, StepView, Tally } from "../protocol";

export interface LessonSummary {
  id: string;
  title: string;
  summary: string;
  steps: number;
  steps_done: number;
}

export interface ChapterView {
  title: string;
  lessons: LessonSummary[];
}

export interface CourseView {
  chapters: ChapterView[];
}

export interface WrongPoint {
  at: number[];
  say: string;
}

/** Tap `needed` of the `points`. A point is listed once for each time that it may be tapped. */
export interface TapTask {
  kind: "tap";
  points: number[];
  needed: number;
  /** Each tap puts down a checker of this side. */
  puts: Side | null;
  misses: WrongPoint[];
  hint: string;
  done: string;
}

export interface PlayTask {
  kind: "play";
  legal: LegalSteps;
  /** One right play. */
  answer: StepView[];
  shows_answer: boolean;
  hint: string;
  done: string;
}

export interface CubeTask {
  kind: "cube";
  answer: "double" | "roll" | "take" | "pass";
  hint: string;
  done: string;
}

export interface OptionView {
  label: string;
  say: string;
  right: boolean;
}

export interface ChoiceTask {
  kind: "choice";
  options: OptionView[];
}

export interface MatchScore {
  length: number;
  score: Tally;
}

/** The learner plays white, and points are in white's numbering. */
export interface LessonStep {
  text: string;
  ask: string;
  board: BoardView;
  dice: [number, number] | null;
  /** Each player has thrown one of the dice. */
  first_throw: boolean;
  cube: CubeView | null;
  match: MatchScore | null;
  marks: number[];
  path: number[];
  task: TapTask | PlayTask | CubeTask | ChoiceTask;
}

export interface LessonView {
  id: string;
  title: string;
  steps: LessonStep[];
  steps_done: number;
  next: LessonSummary | null;
}

export interface StepsDone {
  steps_done: number;
}

export interface TriedPlay {
  steps: StepChoice[];
}

export interface PlayVerdict {
  right: boolean;
  play: string;
  /** The lesson's own answer to this wrong play. */
  say: string | null;
  /** The coach can say what is wrong with it. */
  coach_knows: boolean;
}

export interface CoachVerdict {
  about_equal: boolean;
  /** What is wrong with the play, without giving the answer away. It may be empty. */
  fault: string;
}

export interface EntryView {
  id: string | null;
  title: string;
  text: string;
  lesson: string | null;
}

export interface ReferenceView {
  rules: EntryView[];
  questions: EntryView[];
  glossary: EntryView[];
}
