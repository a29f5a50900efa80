/** A draft, where in it the transcriber stands, and what they have half typed. */
import { opponent } from "../../board/position";
import type { Draft, DraftQuestion, DraftTurn, Side } from "../../wire/types";

export const MOST_GAMES = 100;
export const MOST_TURNS = 3000;
const UNDOS_KEPT = 100;

export interface Place {
  game: number;
  turn: number;
}

/** After the last turn, which the server may find to be the start of the next game. */
export const END: Place = { game: MOST_GAMES, turn: 0 };

export interface Desk {
  draft: Draft;
  at: Place;
  /** "seek" goes on to the first marked turn from `at`, or else to the end. */
  mode: "write" | "insert" | "seek";
  dice: number[];
  /** The play that is being typed. */
  text: string | null;
  /** The play that the arrow keys have reached. */
  chosen: number | null;
  resigner: Side | null;
  past: Pick<Draft, "games">[];
}

const UNTYPED = { dice: [], text: null, chosen: null, resigner: null };

export const deskFor = (draft: Draft): Desk => ({
  draft,
  at: END,
  mode: "write",
  ...UNTYPED,
  past: [],
});

export const moved = (desk: Desk, at: Place, mode: Desk["mode"] = "write"): Desk => ({
  ...desk,
  ...UNTYPED,
  at,
  mode,
});

export const isBefore = (a: Place, b: Place) => (a.game - b.game || a.turn - b.turn) < 0;

/** The turn that is being corrected. */
export const current = ({ draft, at, mode }: Desk): DraftTurn | undefined =>
  mode === "write" ? draft.games[at.game]?.[at.turn] : undefined;

export function question(desk: Desk): DraftQuestion {
  const turn = current(desk);
  const typed = desk.dice.length === 2 ? (desk.dice as [number, number]) : null;
  // The order of an opening throw's dice says anew who starts.
  const by = typed && desk.at.turn === 0 ? null : turn?.by;
  return { draft: desk.draft, ...desk.at, dice: typed ?? turn?.dice, by, play: turn?.play };
}

export const isFull = ({ games }: Draft, { game }: Place) =>
  game >= MOST_GAMES || games.flat().length >= MOST_TURNS;

export function withGames(desk: Desk, games: DraftTurn[][]): Desk {
  return {
    ...desk,
    draft: { ...desk.draft, games: games.filter((turns) => turns.length) },
    past: [...desk.past, { games: desk.draft.games }].slice(-UNDOS_KEPT),
  };
}

export function spliced(desk: Desk, at: Place, removed: number, ...added: DraftTurn[]): Desk {
  const games = [...desk.draft.games];
  games[at.game] = (games[at.game] ?? []).toSpliced(at.turn, removed, ...added);
  return withGames(desk, games);
}

/** The turns from here on become a game of their own. */
export function split(desk: Desk, { game, turn }: Place): Desk {
  const turns = desk.draft.games[game] ?? [];
  const halves = [turns.slice(0, turn), turns.slice(turn)];
  return withGames(desk, desk.draft.games.toSpliced(game, 1, ...halves));
}

export function joinedWithNext(desk: Desk, game: number): Desk {
  const { games } = desk.draft;
  return withGames(desk, games.toSpliced(game, 2, games.slice(game, game + 2).flat()));
}

/** The rest of the game's turns go to the other player. */
export function swapped(desk: Desk, at: Place): Desk {
  const rest = desk.draft.games[at.game]?.slice(at.turn) ?? [];
  return spliced(
    desk,
    at,
    rest.length,
    ...rest.map((turn) => ({ ...turn, by: opponent(turn.by) })),
  );
}

export function undone(desk: Desk): Desk {
  const [last] = desk.past.slice(-1);
  if (!last) return moved(desk, desk.at);
  return {
    ...moved(desk, desk.at),
    draft: { ...desk.draft, ...last },
    past: desk.past.slice(0, -1),
  };
}

export function previous({ games }: Draft, { game, turn }: Place): Place | null {
  if (turn > 0) return { game, turn: turn - 1 };
  const before = games[game - 1];
  return before ? { game: game - 1, turn: before.length - 1 } : null;
}

export function following({ games }: Draft, { game, turn }: Place): Place {
  if (games[game]?.[turn + 1]) return { game, turn: turn + 1 };
  return games[game + 1] ? { game: game + 1, turn: 0 } : END;
}
