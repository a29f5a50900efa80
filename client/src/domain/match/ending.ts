import type { MatchView, Side, Stop } from "../../wire/types";
import { t } from "./messages";
import { playerName } from "./names";

/** Why play stopped early. `name` is that of whoever left, where someone did. */
export function describeStop(reason: Stop["reason"], length: number | null, name: string | null) {
  if (name === null) return t("stop.agreed");
  return t(reason === "conceded" && length === null ? "stop.midGame" : `stop.${reason}`, { name });
}

/** The same for a match on this server; null for one that was played out, or is not over. */
export function whyEnded(view: MatchView): string | null {
  const ending = view.result?.ending;
  const name = view.ended_by && playerName(view, view.ended_by);
  if (!ending || ending === "played") return null;
  if (ending !== "abandoned") return describeStop(ending, view.game.length, name);
  return name && t("stop.calledOff", { name });
}

/** What it would cost `leaver` to leave a session now, and how the session would end. */
export function describeLeaving(view: MatchView, leaver: Side): string {
  const count = view.forfeits?.[leaver] ?? 0;
  const white = view.score.white + (leaver === "black" ? count : 0);
  const black = view.score.black + (leaver === "white" ? count : 0);
  const score = `${Math.max(white, black)}–${Math.min(white, black)}`;
  const name = playerName(view, white > black ? "white" : "black");
  return [
    count && t("leaving.forfeit", { count, name: playerName(view, leaver) }),
    t(white === black ? "leaving.level" : "leaving.winner", { score, name }),
  ]
    .filter(Boolean)
    .join(" ");
}
