import { applyMoves, type BoardProps, type Cube, type Die, diceOf, opponent } from "../../board";
import type { Scene } from "../../domain/match/feed";
import { settings } from "../../lib/settings";
import type { MatchView, PlayEvent, Side } from "../../wire/types";
import { t } from "./messages";
import type { Turn } from "./useTurn";

/** Who sits at the near edge. On one device the board can turn to whoever must act. */
export function nearSide({ you, game }: MatchView): Side {
  const turning = you.length > 1 && settings.turnBoard.value;
  return (turning ? (game.actor ?? game.result?.winner) : null) ?? you[0] ?? "white";
}

function cubeOf({ game }: MatchView): Cube | null {
  if (!game.rules.cube || game.crawford === "during" || game.length === 1) return null;
  const offered = ["doubled", "beavered", "raccooned"].includes(game.phase);
  return offered && game.actor
    ? { ...game.cube, value: game.cube.value * 2, offeredTo: game.actor }
    : game.cube;
}

/** The dice of a play, those of its first `shown` steps dimmed. */
function spentDice({ color, dice, steps }: PlayEvent, shown: number): Die[] {
  const all = diceOf(color, dice);
  for (const step of steps.slice(0, shown)) {
    const die = all.find(({ value, used }) => value === step.die && !used);
    if (die) die.used = true;
  }
  return all;
}

/** What the board shows now, and which gestures it takes. */
export function stage({ view, events, acting }: Scene, turn: Turn): BoardProps {
  const { game, can } = view;
  const { entry } = turn.context;
  const side = entry.board.turn ?? "white";
  const still = {
    position: entry.position,
    turn: side,
    bottom: nearSide(view),
    cube: cubeOf(view),
  };

  if (acting && "shown" in acting) {
    const { event, shown } = acting;
    return {
      ...still,
      position: applyMoves(event.before, event.color, event.steps.slice(0, shown)),
      dice: spentDice(event, shown),
      notice: event.steps.length ? null : t("noPlay"),
    };
  }
  if (acting) {
    const { white, black } = acting.event;
    const dice: Die[] = [
      { color: "white", value: white },
      { color: "black", value: black },
    ];
    return { ...still, dice, notice: acting.text };
  }

  const last = events.findLast((event) => event.type === "play");
  const { arrows, highlights, fromStart } = turn.marks ?? {};
  const shown: BoardProps = {
    ...still,
    arrows,
    highlights,
    lastPlay: entry.steps.length || turn.marks ? null : last,
  };
  if (view.result || game.phase === "over") return { ...shown, turn: shown.bottom };

  if (game.phase === "play") {
    const entered = fromStart ? entry.boardAtStart() : entry.board;
    const board = { ...shown, ...entered };
    if (view.legal?.length === 0) board.notice = t("noPlay");
    return turn.busy ? { ...shown, position: board.position, dice: board.dice } : board;
  }

  const mayRoll = can.includes("roll");
  const blank = (color: Side): Die => ({ color, value: 0 });
  const waiting = game.turn ? [blank(side), blank(side)] : [blank(side), blank(opponent(side))];
  const earlier = game.phase === "roll" && last ? diceOf(last.color, last.dice) : [];
  return {
    ...shown,
    dice: [...earlier.map((die) => ({ ...die, used: true })), ...(mayRoll ? waiting : [])],
    onDiceTap: mayRoll ? () => turn.attempt({ type: "roll" }) : undefined,
  };
}
