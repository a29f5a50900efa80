// Written by tools/generate_types.py from barpoint.server.routes.matches. Do not edit.
import type { MatchSummary } from "../protocol";

export interface MatchList {
  /** Those played in last come first. */
  matches: MatchSummary[];
  more: boolean;
}
