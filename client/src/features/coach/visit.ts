import { signal } from "@preact/signals";
import type { PlayContext } from "../../domain/match/extension";
import { settings } from "../../lib/settings";
import { toast } from "../../ui";
import { api } from "../../wire/api";
import type { MatchAction, MatchView, Objection, StepChoice } from "../../wire/types";
import { t } from "./messages";

/** The coach's visit to one state of a match: called by the player, or objecting as the tutor. */
export interface Visit {
  match: string;
  seq: number;
  /** The steps that had been entered. */
  steps: StepChoice[];
  held?: { action: MatchAction; objection: Objection };
  /** Whether the tutor was asked for the answer. Kept here, to outlast a detour to a lesson. */
  isRevealed?: boolean;
}

const visit = signal<Visit | null>(null);

export function visitTo(view: MatchView): Visit | null {
  return visit.value?.match === view.id && visit.value.seq === view.seq ? visit.value : null;
}

export function hasDecision({ can }: MatchView): boolean {
  return can.includes("play") || can.includes("double") || can.includes("take");
}

export function callCoach({ view, entry }: PlayContext, held?: Visit["held"]): void {
  const steps = entry.steps.map(({ source, die }): StepChoice => [source, die]);
  visit.value = { match: view.id, seq: view.seq, steps, held };
}

export function revealAnswer(): void {
  visit.value &&= { ...visit.value, isRevealed: true };
}

export function dismissCoach(): void {
  visit.value = null;
}

const WATCHED = ["play", "roll", "double", "take", "drop", "beaver", "raccoon"] as const;
export type Watched = (typeof WATCHED)[number];

/** False if the tutor objects to the action. */
export async function tutor(action: MatchAction, context: PlayContext): Promise<boolean> {
  const { view } = context;
  const watched = WATCHED.find((type) => type === action.type);
  const isChoice = watched && hasDecision(view) && !view.legal?.forced;
  if (!settings.tutor.peek() || view.mode === "online" || !isChoice) return true;
  const steps = action.type === "play" ? action.steps : [];
  // A tutor that cannot be reached must not stop the game.
  const objection = await api
    .post("/api/coach/{match_id}/check", {
      params: { path: { match_id: view.id } },
      body: { seq: view.seq, action: watched, steps },
    })
    .catch(() => toast(t("tutor.failed")));
  if (objection) callCoach(context, { action, objection });
  return !objection;
}
