// Written by tools/generate_types.py from barpoint.server.routes.dice. Do not edit.
import type { DiceView } from "../protocol";

export interface MatchDice {
  proof: DiceView;
  /** Every throw of the match, in order. */
  throws: [number, number][];
}

export interface RollCount {
  dice: [number, number];
  yours: number;
  opponents: number;
}

export interface RollCounts {
  /** All 21. Throws for the start are left out: they are never played as doubles. */
  rolls: RollCount[];
}
