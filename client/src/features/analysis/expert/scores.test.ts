import { expect, test } from "vitest";
import type { ScoreCell } from "../../../wire/types";
import { cellFinder, gapOf, needsUpTo } from "./scores";

const at = (own: number, other: number, crawford = false) =>
  ({ away: [own, other], crawford, position: `${own}${other}${crawford ? "C" : ""}` }) as ScoreCell;

const judged = (action: ScoreCell["action"], equities: Record<string, number>) =>
  ({
    action,
    lines: Object.entries(equities).map(([name, equity]) => ({ name, equity })),
  }) as ScoreCell;

test("the Crawford game and the games after it have rows and columns of their own", () => {
  const find = cellFinder([at(1, 1), at(1, 2), at(1, 2, true), at(2, 1), at(2, 1, true), at(2, 2)]);
  const needs = needsUpTo(2, true);
  expect(needs.map((own) => needs.map((other) => find(own, other)?.position))).toEqual([
    [undefined, undefined, "12C"],
    [undefined, "11", "12"],
    ["21C", "21", "22"],
  ]);
});

test("a gap is that of the player who must decide", () => {
  const cash = judged("double_pass", { no_double: 0.75, double_take: 1.5, double_pass: 1 });
  expect([gapOf(cash, "", false), gapOf(cash, "", true)]).toEqual([0.25, 0.5]);
  expect(gapOf(judged(null, { "8/2": 0.5, "13/7": 0.25, "24/18": 0 }), "24/18", false)).toBe(0.5);
  expect(gapOf(judged(null, { no_double: 0.5 }), "no_double", false)).toBe(0);
});
