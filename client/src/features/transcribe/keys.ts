/** What each key does to the desk. The server's sight of that same desk supplies the rules. */
import { opponent } from "../../board/position";
import type { DraftSight, DraftTurn } from "../../wire/types";
import {
  current,
  type Desk,
  END,
  following,
  isBefore,
  isFull,
  joinedWithNext,
  MOST_GAMES,
  moved,
  type Place,
  previous,
  question,
  spliced,
  split,
  swapped,
  undone,
} from "./desk";

/** A key by its name, or what a tap means. */
export type Input = string | { go: Place } | { play: string };

/** The home row, less the `d` that doubles. */
export const PICKS = [..."asfghjkl"];
export const LONGEST_PLAY = 60;
export const RESIGNATIONS = ["single", "gammon", "backgammon"] as const;
export const NAMED_KEYS = [
  ...["Enter", "Backspace", "Delete", "Insert", "Escape", "End"],
  ...["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"],
];
const ANSWERS: Record<string, DraftTurn["deed"]> = { t: "take", p: "pass", b: "beaver" };
/** These go on from a roll, and so first accept its highlighted play. */
const ONWARD = /^([1-6drn]|ArrowLeft|ArrowRight|End)$/;

/** With `again`, the input has only cleared its way, and is to be pressed on the new desk. */
export type Pressed = Desk | { again: Desk };

const placeOf = ({ game, turn }: Place): Place => ({ game, turn });
const isDie = (key: string) => /^[1-6]$/.test(key);

export const faultAt = (sight: DraftSight, { game, turn }: Place) =>
  sight.faults.find((each) => each.game === game && each.turn === turn)?.fault;

export const isCubeOffered = ({ board }: DraftSight) =>
  ["doubled", "beavered", "raccooned"].includes(board.phase);

export const mayBeaver = ({ board: { phase, rules } }: DraftSight) =>
  (phase === "doubled" && rules.beavers) || (phase === "beavered" && rules.raccoons);

/** The play that Enter would accept. A written one that is not legal is kept unless told. */
export function highlighted(desk: Desk, sight: DraftSight): number | null {
  return desk.chosen ?? sight.written ?? (desk.dice.length === 2 ? 0 : null);
}

export function sought(desk: Desk, sight: DraftSight): Desk {
  const marked = sight.faults.find((fault) => !isBefore(fault, desk.at));
  return moved(desk, marked ? placeOf(marked) : END);
}

export function press(desk: Desk, sight: DraftSight, input: Input): Pressed {
  const hasRolled = desk.dice.length === 2;
  if (typeof input !== "string") {
    if ("play" in input) return played(desk, sight, input.play);
    return hasRolled ? { again: accepted(desk, sight) } : moved(desk, input.go);
  }
  if (desk.text !== null) return typing(desk, sight, input, desk.text);
  if (desk.resigner) return resigning(desk, sight, input);
  if (hasRolled && ONWARD.test(input)) return { again: accepted(desk, sight) };
  return choosing(desk, sight, input) ?? writing(desk, sight, input) ?? editing(desk, sight, input);
}

function written(desk: Desk, sight: DraftSight, turn: DraftTurn): Desk {
  const replaced = current(desk) ? 1 : 0;
  if (!replaced && isFull(desk.draft, sight)) return moved(desk, desk.at);
  const changed = spliced(desk, sight, replaced, turn);
  if (desk.at.game === END.game) return moved(changed, END);
  const next = { game: sight.game, turn: sight.turn + 1 };
  return moved(changed, next, desk.mode === "insert" ? "insert" : "seek");
}

function played(desk: Desk, sight: DraftSight, text: string): Desk {
  const { dice } = question(desk);
  if (!dice) return desk;
  const by = sight.board.actor ?? current(desk)?.by ?? "white";
  const play = text.replaceAll("!", "").trim().slice(0, LONGEST_PLAY);
  return written(desk, sight, {
    by,
    deed: "roll",
    dice,
    play,
    ...(text.includes("!") && { stands: true }),
  });
}

function accepted(desk: Desk, sight: DraftSight): Desk {
  const index = highlighted(desk, sight);
  if (index !== null) return played(desk, sight, sight.plays[index]?.notation ?? "");
  const here = placeOf(sight);
  const fault = faultAt(sight, here);
  if (desk.mode === "write" && fault === "unfinished") {
    return moved(joinedWithNext(desk, here.game), here, "seek");
  }
  if (fault === "game_over" && desk.draft.games.length < MOST_GAMES) {
    return moved(split(desk, here), here, "seek");
  }
  if (current(desk)) return moved(desk, { ...here, turn: here.turn + 1 }, "seek");
  const { phase, actor } = sight.board;
  if (sight.closed_out && phase === "roll" && actor) {
    return written(desk, sight, { by: actor, deed: "roll" });
  }
  return desk.mode === "insert" ? moved(desk, here, "seek") : desk;
}

function typing(desk: Desk, sight: DraftSight, key: string, text: string): Pressed {
  if (key === "Enter") return text.trim() ? played(desk, sight, text) : accepted(desk, sight);
  if (key === "Backspace") return { ...desk, text: text ? text.slice(0, -1) : null };
  if (key === "Escape") return { ...desk, text: null };
  if (key === "End") return { again: typing(desk, sight, "Enter", text) as Desk };
  return key.length === 1 ? { ...desk, text: (text + key).slice(0, LONGEST_PLAY) } : desk;
}

function resigning(desk: Desk, sight: DraftSight, key: string): Pressed {
  const by = desk.resigner ?? "white";
  if (key === "r") return { ...desk, resigner: opponent(by) };
  const resigns = RESIGNATIONS[Number(key) - 1];
  if (resigns) return written(desk, sight, { by, deed: "resign", resigns });
  return { ...desk, resigner: null };
}

function choosing(desk: Desk, sight: DraftSight, key: string): Desk | undefined {
  if (key === "Enter") return accepted(desk, sight);
  const { plays } = sight;
  if (!plays.length) return;
  if (key === " " || key === ":") return { ...desk, text: "" };
  const picked = plays[PICKS.indexOf(key)];
  if (picked) return played(desk, sight, picked.notation);
  const step = { ArrowDown: 1, ArrowUp: -1 }[key];
  if (!step) return;
  const chosen = (highlighted(desk, sight) ?? -1) + step;
  return { ...desk, chosen: Math.max(0, Math.min(chosen, plays.length - 1)) };
}

function writing(desk: Desk, sight: DraftSight, key: string): Pressed | undefined {
  const answer = ANSWERS[key];
  if (!(isDie(key) || answer || key === "d" || key === "r")) return;
  const { actor, phase } = sight.board;
  if (phase === "over") return desk;
  // A cube action does not replace a roll, nor a roll a cube action: one of them was missed.
  const turn = current(desk);
  if (turn && (turn.deed === "roll") !== isDie(key))
    return { again: moved(desk, desk.at, "insert") };
  if (actor && isCubeOffered(sight)) {
    if (!answer && (turn || isFull(desk.draft, sight))) return desk;
    if (!answer) return { again: written(desk, sight, { by: actor, deed: "take" }) };
    const isOpen = answer !== "beaver" || mayBeaver(sight);
    return isOpen ? written(desk, sight, { by: actor, deed: answer }) : desk;
  }
  if (isDie(key)) return { ...desk, dice: [...desk.dice, Number(key)], chosen: null };
  if (!actor || answer) return desk;
  if (key === "r") return { ...desk, dice: [], resigner: actor };
  return written(desk, sight, { by: actor, deed: "double" });
}

function editing(desk: Desk, sight: DraftSight, key: string): Desk {
  const here = placeOf(sight);
  const { draft } = desk;
  const turn = current(desk);
  const before = previous(draft, here);
  const last = before && draft.games[before.game]?.[before.turn];
  switch (key) {
    case "ArrowLeft":
      return before ? moved(desk, before) : desk;
    case "ArrowRight":
      return moved(desk, following(draft, here));
    case "End":
      return moved(desk, END);
    case "Escape":
      return desk.dice.length ? moved(desk, desk.at, desk.mode) : moved(desk, END);
    case "n": {
      const marked = sight.faults.find((fault) => isBefore(here, fault)) ?? sight.faults[0];
      return marked ? moved(desk, placeOf(marked)) : desk;
    }
    case "+":
    case "Insert":
      return turn ? moved(desk, here, "insert") : desk;
    case "-":
    case "Delete":
      return turn ? settled(spliced(desk, here, 1), here) : desk;
    case "x":
      return turn ? moved(swapped(desk, here), here) : desk;
    case "u":
      return desk.dice.length ? moved(desk, desk.at, desk.mode) : undone(desk);
    case "!": {
      const at = turn ? here : before;
      const meant = turn ?? last;
      if (!at || !meant || desk.dice.length) return desk;
      if (!meant.stands && faultAt(sight, at) !== "illegal") return desk;
      const changed = spliced(desk, at, 1, { ...meant, stands: !meant.stands });
      return turn ? moved(changed, here, "seek") : changed;
    }
    case "Backspace":
      if (desk.dice.length) return { ...desk, dice: desk.dice.slice(0, -1), chosen: null };
      if (!last || desk.at.game !== END.game) return desk;
      return { ...spliced(desk, before, 1), dice: last.dice ?? [] };
    default:
      return desk;
  }
}

/** After a deletion: on the turn that has moved up, if there is one. */
function settled(desk: Desk, at: Place): Desk {
  return moved(desk, at, desk.draft.games[at.game]?.[at.turn] ? "write" : "seek");
}
