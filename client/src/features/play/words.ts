import { describeStep, opponent } from "../../board";
import type { GameEvent, GameResult, MatchView, Side } from "../../wire/protocol";
import { playerName } from "../home/names";
import { t } from "./messages";

export const isOnlyMe = (view: MatchView, side: Side) =>
  view.you.length === 1 && view.you[0] === side;

export function describeEvent(view: MatchView, event: GameEvent): string {
  if (event.type === "opening") {
    const { white, black } = event;
    if (white === black) return t("event.tie", { die: white });
    const starter = white > black ? "white" : "black";
    return t(isOnlyMe(view, starter) ? "event.opening.you" : "event.opening", {
      name: playerName(view, starter),
      high: Math.max(white, black),
      low: Math.min(white, black),
    });
  }
  const name = playerName(view, event.color);
  switch (event.type) {
    case "roll":
      return t("event.roll", { name, high: Math.max(...event.dice), low: Math.min(...event.dice) });
    case "play":
      return event.steps.length
        ? t("event.play", { name, steps: event.steps.map(describeStep).join(", ") })
        : t("event.noPlay", { name });
    case "resign":
    case "accept":
    case "refuse":
      return t(`event.${event.type}`, { name, kind: t(`kind.${event.kind}`) });
    default:
      return t(`event.${event.type}`, { name, value: event.value });
  }
}

/** The points that a resignation of this kind gives away. */
export function resignationPoints({ game }: MatchView, kind: GameResult["kind"]): number {
  const { rules, cube } = game;
  if (kind === "single" || !rules.gammons || (rules.jacoby && !cube.owner)) return cube.value;
  return cube.value * (kind === "backgammon" && rules.backgammons ? 3 : 2);
}

export function outcomeTitle(view: MatchView): string {
  const winner = (view.result ?? view.game.result)?.winner;
  if (!winner) return t("outcome.level");
  const { length } = view.game;
  const what = !view.result || length === 1 ? "game" : length ? "match" : "session";
  return isOnlyMe(view, winner)
    ? t(`outcome.${what}.you`)
    : t(`outcome.${what}`, { name: playerName(view, winner) });
}

/** What is happening, or what the player is asked to do. */
export function statusLine(view: MatchView, events: GameEvent[], complete: boolean): string {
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
    if (complete) return ask(t("status.confirm"));
    return ask(t(view.game.board[actor][25] ? "status.enter" : "status.move"));
  }
  if (resignation) {
    const count = resignationPoints(view, resignation);
    return ask(t("status.resigned", { name: other, kind: t(`kind.${resignation}`), count }));
  }
  return ask(t("status.doubled", { name: other, value: cube.value * 2, count: cube.value }));
}
