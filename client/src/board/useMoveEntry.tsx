import { useEffect, useRef, useState } from "preact/hooks";
import { settings } from "../lib/settings";
import { playSound } from "../lib/sound";
import { announce, Button, useLayer } from "../ui";
import type { LegalSteps } from "../wire/types";
import type { BoardProps } from "./Board";
import { diceOf } from "./Dice";
import { PartialPlay, type Refusal } from "./legal";
import { t } from "./messages";
import { pointName } from "./Places";
import { BAR, type Checkers, type Color, countAt, type Move, OFF, type Step } from "./position";

const REFUSAL_MS = 3500;

export interface MoveTask {
  position: Checkers;
  turn: Color;
  /** The two dice. With no roll or no legal steps, the board only shows the position. */
  roll?: readonly number[] | null;
  legal?: LegalSteps | null;
  /** Tells apart two tasks with the same position and roll. */
  key?: string | number;
  /** Called when the dice are tapped with the play complete. */
  onConfirm?: (steps: Step[]) => void;
  onRefuse?: (reason: Refusal, source: number, target: number | null) => void;
}

export interface MoveEntry {
  /** Spread these on a `Board`. */
  board: BoardProps;
  /** The same before any step. A move made on it replaces the steps. */
  boardAtStart: () => BoardProps;
  steps: Step[];
  /** The position with those steps made. */
  position: Checkers;
  complete: boolean;
  undo: () => void;
  reset: () => void;
  swapDice: () => void;
  /** Replaces the steps made with these, as far as they are legal. */
  setSteps: (steps: readonly (Move & { die?: number })[]) => void;
}

interface Draft {
  task: string;
  play: PartialPlay;
  swapped: boolean;
  selected: number | null;
  choices: PartialPlay[] | null;
  refusal: { reason: Refusal } | null;
}

const NO_STEPS: LegalSteps = { nodes: [], length: 0, forced: null };

export function describeStep({ source, target, hit }: Step): string {
  const key = target === OFF ? "off" : hit ? "hit" : "plain";
  return t(`step.${key}`, { source: pointName(source), target });
}

interface RouteChoiceProps {
  from: PartialPlay;
  choices: PartialPlay[];
  onChoose: (route: PartialPlay) => void;
}

function RouteChoice({ from, choices, onChoose }: RouteChoiceProps) {
  const first = useRef<HTMLButtonElement>(null);
  useEffect(() => first.current?.focus(), []);
  return (
    <div class="card stack" role="group" aria-label={t("route.question")}>
      <strong>{t("route.question")}</strong>
      {choices.map((route, i) => {
        const { hit, target } = route.steps[from.steps.length] as Step;
        return (
          <Button key={i} ref={i ? undefined : first} onClick={() => onChoose(route)}>
            {t(hit ? "route.hit" : "route.quiet", { point: target })}
          </Button>
        );
      })}
      <Button kind="quiet" onClick={() => onChoose(from)}>
        {t("cancel")}
      </Button>
    </div>
  );
}

/** Lets a player enter one play by tap, drag or keyboard. It starts afresh when the task changes. */
export function useMoveEntry(task: MoveTask): MoveEntry {
  const { turn, roll } = task;
  const legal = roll ? task.legal : null;
  const id = [task.key, turn, task.position.white, task.position.black, roll, !legal].join();
  const start = PartialPlay.start(legal ?? NO_STEPS, task.position, turn);
  const calm = { selected: null, choices: null, refusal: null };
  const fresh: Draft = { task: id, play: start, swapped: false, ...calm };
  const [kept, setDraft] = useState(fresh);
  const draft = kept.task === id ? kept : fresh;
  if (draft !== kept) setDraft(draft);
  const { play, selected } = draft;
  const change = (changes: Partial<Draft>) => setDraft({ ...draft, ...calm, ...changes });

  useEffect(() => {
    if (!draft.refusal) return;
    const timer = setTimeout(() => setDraft((now) => ({ ...now, refusal: null })), REFUSAL_MS);
    return () => clearTimeout(timer);
  }, [draft.refusal]);

  useLayer(selected !== null || draft.choices ? () => change({}) : null);

  const swapDice = () => change({ swapped: !draft.swapped });

  /** The board with the steps of `shown` made, and the gestures that go on from there. */
  function boardAt(shown: PartialPlay): BoardProps {
    const { position, sources, steps, complete } = shown;
    const dice = roll ? diceOf(turn, roll) : [];
    if (draft.swapped) dice.reverse();
    for (const step of steps) {
      const die = dice.find(({ value, used }) => value === step.die && !used);
      if (die) die.used = true;
    }
    if (!legal) return { position, turn, dice };
    const firstDie = dice.find((die) => !die.used)?.value;

    const advance = (next: PartialPlay) => {
      change({ play: next });
      const made = next.steps.slice(steps.length);
      if (!made.length) return;
      playSound(made.some((step) => step.hit) ? "hit" : "step");
      announce(made.map(describeStep).join(", "));
    };

    const refuse = (source: number, target: number | null) => {
      const reason = shown.refusal(source, target);
      change({ refusal: { reason } });
      playSound("refuse");
      task.onRefuse?.(reason, source, target);
    };

    const move = (source: number, target: number, die = firstDie) => {
      const choices = shown.routesTo({ source, target }, die);
      if (choices.length > 1) change({ play: shown, choices });
      else if (choices[0]) advance(choices[0]);
      else refuse(source, target);
    };

    const select = (point: number) => {
      if (point === selected) change({});
      else if (sources.includes(point)) change({ play: shown, selected: point });
      else refuse(point, null);
    };

    const tap = (point: number) => {
      const own = point !== OFF && countAt(position, turn, point) > 0;
      if (selected !== null) {
        if (shown.destinations(selected).includes(point) || !own) move(selected, point);
        else select(point);
        return;
      }
      if (own && settings.tapMode.peek() === "select") return select(point);
      const options = shown.stepsByTap(point);
      const next = options.find((option) => option.lastStep?.die === firstDie) ?? options[0];
      if (next) advance(next);
      else refuse(...shown.meantByTap(point));
    };

    return {
      position,
      turn,
      dice: dice.map((die) => (complete && steps.length ? { ...die, used: true } : die)),
      movable: sources,
      selected,
      destinations: (source) => shown.destinations(source),
      onTap: ({ point, color }) => (color === turn || point === BAR) && tap(point),
      onSelect: select,
      onDrag: (source, target) => move(source, target),
      onDieKey: (source, die) => move(source, Math.max(source - die, OFF), die),
      onDiceTap: complete ? task.onConfirm && (() => task.onConfirm?.([...steps])) : swapDice,
      notice: draft.refusal && t(`refusal.${draft.refusal.reason}`),
      prompt: draft.choices && (
        <RouteChoice from={shown} choices={draft.choices} onChoose={advance} />
      ),
    };
  }

  return {
    board: boardAt(play),
    boardAtStart: () => boardAt(start),
    steps: [...play.steps],
    position: play.position,
    complete: Boolean(legal) && play.complete,
    undo: () => {
      if (play.previous) announce(t("undone"));
      change({ play: play.previous ?? play });
    },
    reset: () => change({ play: start }),
    swapDice,
    setSteps: (moves) => change({ play: start.follow(moves) }),
  };
}
