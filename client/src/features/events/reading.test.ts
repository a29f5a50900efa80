import { expect, test } from "vitest";
import type { EventView, PairingView } from "../../wire/types";
import {
  endedEarly,
  keyOf,
  pageOf,
  pairingsOf,
  situationOf,
  suspendedIn,
  undoneBy,
} from "./reading";

const pairing = (round: number, number: number, more: Partial<PairingView> = {}) =>
  ({ round, number, status: "decided", decision: "played", ...more }) as PairingView;

const knockout = (pairings: PairingView[], more: Partial<EventView> = {}) =>
  ({
    status: "running",
    round: 1,
    terms: { system: "knockout" },
    entrants: [],
    standings: [],
    you: 1,
    pairings,
    ...more,
  }) as EventView;

test("a correction undoes what has been paired on the winner's way to the final", () => {
  const later = [pairing(2, 1), pairing(2, 2), pairing(3, 1, { status: "foreseen" })];
  expect(undoneBy(knockout(later), pairing(1, 3)).map(keyOf)).toEqual(["2.2"]);
});

test("the current matches include those of later rounds, and come before results and byes", () => {
  const open = pairing(2, 2, { status: "ready", decision: null });
  const event = knockout([pairing(1, 1, { decision: "bye" }), pairing(1, 2), pairing(2, 1), open]);
  expect(pairingsOf(event, 0).map(keyOf)).toEqual(["2.2", "1.2", "1.1"]);
  expect(pairingsOf(event, 1).map(keyOf)).toEqual(["1.2", "1.1"]);
});

test("a player is told whether to play, to wait or to go home", () => {
  const own = pairing(1, 1, { status: "ready", white: 2, black: 1, match_id: "m" });
  const standings = [{ entrant: 1, losses: 1 }] as EventView["standings"];
  expect(situationOf(knockout([own]))?.kind).toBe("match");
  expect(situationOf(knockout([{ ...own, match_id: null }]))?.kind).toBe("board");
  expect(situationOf(knockout([{ ...own, status: "foreseen" }]))?.kind).toBe("waiting");
  expect(situationOf(knockout([], { standings }))?.kind).toBe("out");
  expect(situationOf(knockout([own], { you: null }))).toBeNull();
});

test("a score that falls short of the length is not taken for the result", () => {
  const event = knockout([], { terms: { length: 3 } as EventView["terms"] });
  const at = (white: number, black: number, more = {}) =>
    endedEarly(event, pairing(1, 1, { score: { white, black }, ...more }));
  expect([at(0, 0), at(2, 0), at(3, 2), at(0, 3)]).toEqual([true, true, false, false]);
  expect(at(2, 0, { status: "playing", decision: null })).toBe(false);
});

test("a projector's pages show each item once, in columns that fit", () => {
  for (let count = 0; count <= 128; count++) {
    const items = Array.from({ length: count }, (_, i) => i);
    const { pages } = pageOf(items, 22, 2, 0);
    const shown = Array.from({ length: pages }, (_, turn) => pageOf(items, 22, 2, turn).parts);
    expect(shown.flat(2)).toEqual(items);
    expect(shown.every((parts) => parts.length <= 2)).toBe(true);
    expect(shown.flat().every((part) => part.length <= 22)).toBe(true);
  }
});

test("the organiser is told of a suspended player only while the event waits for them", () => {
  const entrants = [
    { number: 1, suspended: true },
    { number: 2, suspended: true, withdrawn: true },
    { number: 3, suspended: true },
    { number: 4, suspended: false },
  ] as EventView["entrants"];
  const standings = [{ entrant: 3, losses: 1 }] as EventView["standings"];
  const told = (status: EventView["status"]) =>
    suspendedIn(knockout([], { entrants, standings, status })).map(({ number }) => number);
  expect(told("running")).toEqual([1]);
  expect(told("finished")).toEqual([]);
});
