import {
  ArrowLeftRight,
  BetweenHorizontalStart,
  ChevronLeft,
  ChevronRight,
  ChevronsRight,
  type LucideIcon,
  Pencil,
  Trash2,
  Undo2,
} from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Button, Dialog } from "../../ui";
import type { DraftSight } from "../../wire/types";
import { current, type Desk, isFull, MOST_GAMES, MOST_TURNS } from "./desk";
import {
  faultAt,
  highlighted,
  type Input,
  isCubeOffered,
  LONGEST_PLAY,
  mayBeaver,
  PICKS,
  RESIGNATIONS,
} from "./keys";
import { t } from "./messages";
import { useCentred } from "./useCentred";
import { describeTurn, nameOf } from "./words";

export interface Shown {
  desk: Desk;
  sight: DraftSight;
  send: (...inputs: Input[]) => void;
}

const REMEDIES = [
  ["illegal", "!"],
  ["out_of_turn", "+"],
  ["unanswered", "t"],
  ["game_over", "Enter"],
  ["unfinished", "Enter"],
] as const;

function request({ desk, sight }: Shown): string {
  const { draft, resigner } = desk;
  const { board, winner, score } = sight;
  const name = nameOf(draft, resigner ?? board.actor ?? "white");
  const turn = current(desk);
  if (resigner) return t("ask.resign", { name });
  if (turn && !desk.dice.length) return `${nameOf(draft, turn.by)} · ${describeTurn(turn)}`;
  if (winner && board.result) return t("ask.none", { name: nameOf(draft, winner), ...score });
  if (!turn && isFull(draft, sight)) return t("full", { games: MOST_GAMES, turns: MOST_TURNS });
  if (board.dice) return t("ask.play", { name, roll: board.dice.join("-") });
  if (board.phase === "opening") {
    return desk.dice.length === 2 ? t("ask.tie") : t("ask.opening", { name, game: sight.game + 1 });
  }
  if (board.result) return t("fault.game_over");
  return t(isCubeOffered(sight) ? "ask.answer" : "ask.roll", { name });
}

/** What is wanted next, what has been typed of it, and why the turn here does not fit. */
export function Prompt(shown: Shown) {
  const { desk, sight, send } = shown;
  const fault = desk.mode === "write" ? faultAt(sight, sight) : undefined;
  const remedy = REMEDIES.find(([name]) => name === fault);
  const task = desk.mode === "insert" ? "inserting" : current(desk) && "correcting";
  return (
    <>
      <div class="transcript-prompt" role="status">
        {task && <span class="badge info">{t(task)}</span>}
        <strong>{request(shown)}</strong>
        {(desk.dice.length > 0 || desk.text !== null) && (
          <code>{[desk.dice.join(""), desk.text].filter((part) => part !== null).join(" ")}</code>
        )}
      </div>
      {fault ? (
        <div class="notice bad">
          {t(`fault.${fault}`)}
          {remedy && (
            <Key name={remedy[1]} send={send}>
              {t(`remedy.${remedy[0]}`)}
            </Key>
          )}
        </div>
      ) : (
        sight.faults.length > 0 && (
          <div class="notice bad">
            {t("marked", { count: sight.faults.length })}
            <Key name="n" send={send}>
              {t("nextMarked")}
            </Key>
          </div>
        )
      )}
      {!sight.ranked && <small>{t("unranked")}</small>}
    </>
  );
}

interface KeyProps extends Pick<Shown, "send"> {
  name: string;
  children: ComponentChildren;
}

const Cap = ({ name }: { name: string }) => (
  <code class="transcript-key" aria-hidden>
    {name === "Enter" ? "↵" : name}
  </code>
);

function Key({ name, send, children }: KeyProps) {
  return (
    <Button aria-keyshortcuts={name} data-pace="expected" onClick={() => send(name)}>
      <Cap name={name} />
      {children}
    </Button>
  );
}

/** The keys that mean something just now, for a finger. Each can be undone. */
export function Tools({ desk, sight, send, undoStep }: Shown & { undoStep?: () => void }) {
  const [isTyping, setTyping] = useState(false);
  const tool = (key: string, icon: LucideIcon, label: string) => (
    <Button kind="quiet" {...{ icon, label }} data-pace="free" onClick={() => send(key)} />
  );
  const turn = current(desk);
  return (
    <div class="transcript-tools">
      {tool("ArrowLeft", ChevronLeft, t("key.previous"))}
      {turn && tool("ArrowRight", ChevronRight, t("key.next"))}
      {(turn || desk.mode === "insert") && tool("End", ChevronsRight, t("key.end"))}
      <Button
        kind="quiet"
        icon={Undo2}
        label={t("key.undo")}
        data-pace="free"
        onClick={undoStep ?? (() => send("u"))}
      />
      {turn && tool("+", BetweenHorizontalStart, t("key.insert"))}
      {turn && tool("x", ArrowLeftRight, t("key.swap"))}
      {turn && tool("-", Trash2, t("key.delete"))}
      {sight.board.dice && (
        <Button kind="quiet" icon={Pencil} label={t("key.type")} onClick={() => setTyping(true)} />
      )}
      {isTyping && <TypedPlay send={send} onClose={() => setTyping(false)} />}
    </div>
  );
}

function TypedPlay({ send, onClose }: Pick<Shown, "send"> & { onClose: () => void }) {
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => field.current?.focus(), []);
  const submit = (event: Event) => {
    event.preventDefault();
    send({ play: field.current?.value ?? "" });
    onClose();
  };
  return (
    <Dialog title={t("key.type")} onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        <label class="field">
          {t("typed.hint")}
          <input ref={field} type="text" maxLength={LONGEST_PLAY} autocapitalize="off" />
        </label>
        <Button kind="primary" type="submit">
          {t("save")}
        </Button>
      </form>
    </Dialog>
  );
}

function deeds({ desk, sight }: Shown): [key: string, words: string][] {
  const { phase, may_double } = sight.board;
  const offered = (isOpen: boolean, key: string, words: string): [string, string][] =>
    isOpen ? [[key, words]] : [];
  if (desk.resigner) {
    const kinds = RESIGNATIONS.map((kind, i): [string, string] => [`${i + 1}`, t(kind)]);
    return [...kinds, ["r", t("otherResigns")]];
  }
  const isCube = isCubeOffered(sight);
  return [
    ...offered(isCube, "t", t("deed.take")),
    ...offered(isCube, "p", t("deed.pass")),
    ...offered(mayBeaver(sight), "b", t(phase === "doubled" ? "deed.beaver" : "deed.raccoon")),
    ...offered(phase === "roll" && sight.closed_out, "Enter", t("noRoll")),
    ...offered(may_double, "d", t("deed.double")),
    ...offered(phase === "roll", "r", t("key.resign")),
  ];
}

/** The plays of the roll, or else what can be done in place of rolling. */
export function Plays(shown: Shown) {
  const { desk, sight, send } = shown;
  const chosen = highlighted(desk, sight);
  const list = useCentred("start", [chosen, sight]);
  return (
    <div ref={list} class="transcript-plays" role="group" aria-label={t("choices")}>
      {sight.plays.map(({ notation }, i) => (
        <Button
          key={notation}
          aria-current={i === chosen}
          data-pace="expected"
          onClick={() => send({ play: notation })}
        >
          <Cap name={PICKS[i] ?? ""} />
          {notation || t("noPlay")}
        </Button>
      ))}
      {deeds(shown).map(([key, words]) => (
        <Key key={key} name={key} send={send}>
          {words}
        </Key>
      ))}
    </div>
  );
}
