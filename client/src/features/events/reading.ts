// What the pages read out of an event.
import type { EventView, PairingView } from "../../wire/types";

export const isOpen = ({ status }: PairingView) => status === "ready" || status === "playing";

const has = ({ white, black }: PairingView, entrant: number | null) =>
  entrant !== null && (white === entrant || black === entrant);

export const entrantOf = (event: EventView, entrant: number | null) =>
  event.entrants.find(({ number }) => number === entrant);

/** Won by concession, clock or claim, so that the score does not say who won. */
export const endedEarly = ({ terms }: EventView, { decision, score }: PairingView) =>
  decision === "played" && !!score && Math.max(score.white, score.black) < terms.length;

export const keyOf = ({ round, number }: PairingView) => `${round}.${number}`;

/**
 * The pairings of a round, or with 0 those of the current round and all that are being played.
 * Those to play come first, and byes last.
 */
export function pairingsOf(event: EventView, round: number): PairingView[] {
  const rank = (pairing: PairingView) => (isOpen(pairing) ? 0 : pairing.decision === "bye" ? 2 : 1);
  return event.pairings
    .filter((pairing) => pairing.round === (round || event.round) || (!round && isOpen(pairing)))
    .sort((one, other) => rank(one) - rank(other));
}

/** The later pairings of a knock-out that would be undone if another had won this one. */
export function undoneBy(event: EventView, { round, number }: PairingView): PairingView[] {
  if (event.terms.system !== "knockout") return [];
  return event.pairings.filter(
    (later) =>
      later.round > round &&
      later.number === Math.ceil(number / 2 ** (later.round - round)) &&
      later.status !== "foreseen",
  );
}

export type Situation =
  | { kind: "match" | "board"; pairing: PairingView }
  | { kind: "entered" | "waiting" | "out" | "withdrawn" | "over" };

/** Where the player who is looking stands, if they are in the event. */
export function situationOf(event: EventView): Situation | null {
  const { you, status, pairings } = event;
  if (you === null) return null;
  if (status !== "running") return { kind: status === "open" ? "entered" : "over" };
  if (entrantOf(event, you)?.withdrawn) return { kind: "withdrawn" };
  const pairing = pairings.find((each) => isOpen(each) && has(each, you));
  if (pairing) return { kind: pairing.match_id ? "match" : "board", pairing };
  const hasLost = event.standings.some(({ entrant, losses }) => entrant === you && losses > 0);
  return { kind: hasLost && event.terms.system === "knockout" ? "out" : "waiting" };
}

/** Those whom the event would wait for in vain. Only its organiser is sent who is suspended. */
export function suspendedIn(event: EventView) {
  return event.entrants.filter(({ number, suspended }) => {
    const kind = suspended && situationOf({ ...event, you: number })?.kind;
    return kind && !["out", "withdrawn", "over"].includes(kind);
  });
}

/** The one page of `items` to show at a projector's `turn`, as columns of `rows` at most. */
export function pageOf<T>(items: readonly T[], rows: number, columns: number, turn: number) {
  const pages = Math.max(1, Math.ceil(items.length / (rows * columns)));
  const page = turn % pages;
  const size = Math.ceil(items.length / pages);
  const shown = items.slice(page * size, (page + 1) * size);
  const count = Math.ceil(size / rows);
  const height = Math.ceil(size / count);
  const parts = Array.from({ length: count }, (_, i) => shown.slice(i * height, (i + 1) * height));
  return { page: page + 1, pages, parts };
}
