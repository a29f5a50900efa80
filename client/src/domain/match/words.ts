import { describeStep } from "../../board";
import type { GameEvent, MatchView, Side } from "../../wire/types";
import { t } from "./messages";
import { playerName } from "./names";

const isOnlyMe = (view: MatchView, side: Side) => view.you.length === 1 && view.you[0] === side;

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

export function outcomeTitle(view: MatchView): string {
  const winner = (view.result ?? view.game.result)?.winner;
  if (!winner)
    return t(view.result?.ending === "abandoned" ? "outcome.calledOff" : "outcome.level");
  const { length } = view.game;
  const what = !view.result || length === 1 ? "game" : length ? "match" : "session";
  return isOnlyMe(view, winner)
    ? t(`outcome.${what}.you`)
    : t(`outcome.${what}`, { name: playerName(view, winner) });
}
