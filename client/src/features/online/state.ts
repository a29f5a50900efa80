import { stored } from "../../lib/stored";

export interface LeftMatch {
  id: string;
  /** When to stop listening, by `Date.now()`. */
  until: number;
  /** An offer that stood when the player left is no news. */
  wasOffered: boolean;
}

/** The finished match of whose rematch the player is still to be told. */
export const leftMatch = stored<LeftMatch | null>("leftMatch", null);
