import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Step, useMoveEntry } from "../../board";
import type { Marks, PlayContext } from "../../domain/match/extension";
import type { Feed, Scene } from "../../domain/match/feed";
import { beat, settings } from "../../lib/settings";
import { recall, remember } from "../../lib/stored";
import type { MatchAction, MatchView, StepChoice } from "../../wire/types";
import { extensions } from "./extensions";

const NO_PLAY_MS = 1800;

const playOf = (steps: readonly Step[]): MatchAction => ({
  type: "play",
  steps: steps.map(({ source, die }) => [source, die]),
});

const moveOf = ([source, die]: StepChoice) => ({ source, die, target: Math.max(source - die, 0) });

/** What the player's options, or a roll with no legal play, do without being asked. */
function automaticAction({ can, game, legal, days }: MatchView): MatchAction | null {
  if (days) return null; // the server's to do
  const racing = settings.autoRace.value && game.race;
  if (can.includes("roll") && game.phase === "roll" && !can.includes("double")) {
    return settings.autoRoll.value || racing ? { type: "roll" } : null;
  }
  if (!can.includes("play") || !legal) return null;
  if (legal.forced && (!legal.length || settings.autoForced.value || racing)) {
    return { type: "play", steps: legal.forced };
  }
  return racing && can.includes("auto_play") ? { type: "auto_play" } : null;
}

export interface Turn {
  context: PlayContext;
  marks: Marks | null;
  /** Nothing can be done until the server, an animation or the tutor has finished. */
  busy: boolean;
  /** The player's own choice, which the extensions may hold back. */
  attempt: (action: MatchAction) => void;
  confirm: () => void;
}

/** The player's side of a match: the steps being entered, and the actions sent. */
export function useTurn(feed: Feed, { view, acting }: Scene, isMenuOpen: boolean): Turn {
  const { game, seq } = view;
  const [checking, setChecking] = useState(false);
  const isChecking = useRef(false);
  const busy = checking || Boolean(acting || feed.sent.value);

  const entry = useMoveEntry({
    position: game.board,
    turn: game.turn ?? view.you[0] ?? "white",
    roll: game.dice,
    legal: view.can.includes("play") ? view.legal : null,
    key: seq,
    onConfirm: (steps) => attempt(playOf(steps)),
  });

  // Steps not yet confirmed outlast a reload.
  const moment = `${view.id}/${seq}`;
  const entered = JSON.stringify(entry.steps);
  const restored = useRef(false);
  useLayoutEffect(() => {
    const draft = recall("draft") as { moment?: string; steps: Step[] } | undefined;
    if (!restored.current && draft?.moment === moment) entry.setSteps(draft.steps);
    else if (view.legal) remember("draft", { moment, steps: entry.steps });
    restored.current = true;
  }, [moment, entered]);

  // Marks are stamped when they are first drawn, so that they may be set together with new steps.
  const [marked, setMarked] = useState<{ marks: Marks | null; at?: string }>({ marks: null });
  marked.at ??= moment + entered;

  const act: PlayContext["act"] = (action, color) => feed.act({ seen: view, action, color });
  const context: PlayContext = {
    view,
    entry,
    act,
    connection: feed.connection,
    presence: feed.presence.value,
    said: feed.said.value,
    mark: (marks) => setMarked({ marks }),
  };

  async function attempt(action: MatchAction) {
    if (busy || isChecking.current) return;
    isChecking.current = true;
    setChecking(true);
    try {
      for (const { beforeAction } of extensions) {
        if (beforeAction && !(await beforeAction(action, context))) return;
      }
      act(action);
    } finally {
      isChecking.current = false;
      setChecking(false);
    }
  }

  // A player who is in the menu may be about to resign, which takes their turn.
  const automatic = acting || isMenuOpen ? null : automaticAction(view);
  useEffect(() => {
    if (!automatic) return;
    const forced = automatic.type === "play" ? automatic.steps : null;
    // A roll that cannot be played stays up long enough to read.
    const pause = forced?.length === 0 ? NO_PLAY_MS : (forced ? 4 : 2) * beat();
    const timers = [
      setTimeout(() => forced?.length && entry.setSteps(forced.map(moveOf)), pause / 2),
      setTimeout(() => act(automatic), pause),
    ];
    return () => timers.forEach(clearTimeout);
  }, [seq, automatic?.type]);

  return {
    context,
    marks: marked.at === moment + entered ? marked.marks : null,
    busy,
    attempt,
    confirm: () => entry.complete && attempt(playOf(entry.steps)),
  };
}
