import type { MatchSummary } from "../../wire/types";
import { t } from "./messages";

/** How a match ended, where its score does not say who won. */
export function earlyEnd({ result, length }: Pick<MatchSummary, "result" | "length">) {
  const ending = result?.ending;
  // A session goes to its leader however it ends.
  if (length === null) return null;
  const isEarly = ending === "conceded" || ending === "timeout" || ending === "claimed";
  return isEarly ? t(`list.${ending}`) : null;
}
