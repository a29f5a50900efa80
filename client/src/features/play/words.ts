import { BAR, type MoveEntry, opponent } from "../../board";
import { playerName } from "../../domain/match/names";
import { describeEvent } from "../../domain/match/words";
import type { GameEvent, GameResult, MatchView } from "../../wire/types";
import { t } from "./messages";

/** The points that a resignation of this kind gives away. */
export function resignationPoints({ game }: MatchView, kind: GameResult["kind"]): number {
  const { rules, cube } = game;
  if (kind === "single" || !rules.gammons || (rules.jacoby && !cube.owner)) return cube.value;
  return cube.value * (kind === "backgammon" && rules.backgammons ? 3 : 2);
}

/** What is happening, or what the player is asked to do. */
export function statusLine(
  view: MatchView,
  events: GameEvent[],
  entry: Pick<MoveEntry, "position" | "complete">,
): string {
  const { phase, actor, cube, resignation } = view.game;
  if (view.result || phase === "over") return t(view.result ? "status.finished" : "status.over");
  if (view.status !== "playing") return t("status.starting");
  if (!actor) return t("status.opening");
  const name = playerName(view, actor);
  const other = playerName(view, opponent(actor));
  const last = events.at(-1);
  if (!view.you.includes(actor)) {
    return last?.type === "take" ? describeEvent(view, last) : t("status.waiting", { name });
  }
  // On one device every request begins with the name of whoever must answer it.
  const ask = (text: string) => (view.you.length > 1 ? `${name}: ${text}` : text);
  if (phase === "roll") {
    const news = last?.type === "play" && last.steps.length ? undefined : last;
    return [news && describeEvent(view, news), ask(t("status.roll"))].filter(Boolean).join(" ");
  }
  if (phase === "play") {
    if (!view.legal?.length) return ask(t("status.noPlay"));
    if (entry.complete) return ask(t("status.confirm"));
    return ask(t(entry.position[actor][BAR] ? "status.enter" : "status.move"));
  }
  if (resignation) {
    const count = resignationPoints(view, resignation);
    return ask(t("status.resigned", { name: other, kind: t(`kind.${resignation}`), count }));
  }
  const offer = phase === "beavered" || phase === "raccooned" ? phase : "doubled";
  return ask(t(`status.${offer}`, { name: other, value: cube.value * 2, count: cube.value }));
}
