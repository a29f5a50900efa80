import { useState } from "preact/hooks";
import { useMoveEntry } from "../../board";
import { type Trial, useTrial } from "../../domain/advice/WhyNot";
import { toast } from "../../ui";
import { api } from "../../wire/api";
import type { LegalSteps, StepChoice, Turn } from "../../wire/types";

export interface Trying {
  /** While the board takes the reader's own plays. Until then a swipe over it scrolls the page. */
  trial: Trial | null;
  toggle: () => void;
}

/** "Why not this?" at one turn of a review. */
export function useTrying(review_id: string, turn: Turn): Trying {
  const [begun, setBegun] = useState<{ at: string; legal: LegalSteps | null }>();
  const at = turn.at.join();
  if (begun && begun.at !== at) setBegun(undefined);
  const legal = begun?.at === at ? begun.legal : null;
  const entry = useMoveEntry({ position: turn.board, turn: turn.side, roll: turn.dice, legal });

  const compare = (steps: StepChoice[]) =>
    api.post("/api/reviews/{review_id}/turns/{game}/{event}/compare", {
      params: { path: { review_id, game: turn.at[0], event: turn.at[1] } },
      body: { steps },
    });
  const trial = useTrial(entry, compare, [turn]);

  const begin = () =>
    api.get("/api/analysis/position", { params: { query: { id: turn.xgid } } }).then(
      (position) => {
        setBegun({ at, legal: position.legal });
        if (innerWidth < innerHeight) scrollTo(0, 0);
      },
      (error) => toast(error.message),
    );
  return { trial: legal ? trial : null, toggle: legal ? () => setBegun(undefined) : begin };
}
