import { expect, test } from "vitest";
import type { LegalSteps } from "../wire/types";
import { PartialPlay } from "./legal";
import { BAR } from "./position";

const side = (counts: Record<number, number>) =>
  Array.from({ length: 26 }, (_, point) => counts[point] ?? 0);

// White enters with 6-2, and Black holds the point that the 6 would reach.
const position = { white: side({ [BAR]: 1, 13: 14 }), black: side({ 6: 15 }) };
const nodes = [
  [
    [BAR, 6, "entry_blocked"],
    [BAR, 2, 0],
  ],
];
const play = PartialPlay.start({ nodes, length: 1, forced: null } as LegalSteps, position, "white");

test.each([
  [19, "entry_blocked"],
  [21, "no_such_die"],
  [13, "enter_first"],
])("from the bar, a tap on point %d is refused as %s", (point, reason) => {
  expect(play.stepsByTap(point)).toEqual([]);
  expect(play.refusal(...play.meantByTap(point))).toBe(reason);
});

test("a tap on an open entry point enters there", () => {
  expect(play.stepsByTap(23).map((next) => next.lastStep?.source)).toEqual([BAR]);
});
