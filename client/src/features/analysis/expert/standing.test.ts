import { expect, test } from "vitest";
import type { Verdict } from "../../../wire/types";
import { isTooClose, omitsFavourite, rightLine } from "./standing";

const rolledOut = (action: Verdict["action"], equities: Record<string, number>, error = 0.004) =>
  ({
    action,
    lines: Object.entries(equities).map(([name, equity]) => ({
      name,
      equity,
      games: error ? 216 : null,
      standard_error: name === "double_pass" ? 0 : error || null,
    })),
  }) as Verdict;

const cube = (action: Verdict["action"], no_double: number, double_take: number) =>
  rolledOut(action, { no_double, double_take, double_pass: 1 });

test.each([
  ["no_double", "no_double", "double_take"],
  ["double_take", "double_take", "double_take"],
  ["double_pass", "double_pass", "double_pass"],
  ["too_good", "no_double", "double_pass"],
] as const)("the right line of %s is the doubler's, and then the taker's", (action, ...right) => {
  const verdict = cube(action, 0, 0);
  expect([rightLine(verdict, false), rightLine(verdict, true)]).toEqual(right);
});

test("a cube is too close only in a choice that the verdict makes", () => {
  const both = (verdict: Verdict) => [isTooClose(verdict, false), isTooClose(verdict, true)];
  expect(both(cube("no_double", 0.679, 0.674))).toEqual([true, false]);
  expect(both(cube("double_take", 0.8, 0.998))).toEqual([true, true]);
  expect(both(cube("too_good", 1.002, 1.5))).toEqual([true, false]);
  expect(both(cube("too_good", 1.2, 1.002))).toEqual([false, true]);
});

test("plays are too close where their errors overlap, which a search's never do", () => {
  const close = { "13/9": 0.105, "24/20": 0.1 };
  expect(isTooClose(rolledOut(null, close), false)).toBe(true);
  expect(isTooClose(rolledOut(null, close, 0.002), false)).toBe(false);
  expect(isTooClose(rolledOut(null, { "13/9": 0.1, "24/20": 0.1 }, 0), false)).toBe(false);
});

test("a rollout without the search's best play names no best play", () => {
  const usual = rolledOut(null, { "8/5 6/5": 0.2, "13/9": 0 }, 0);
  expect(omitsFavourite(rolledOut(null, { "13/9": 0, "24/20": -0.1 }), usual)).toBe(true);
  expect(omitsFavourite(rolledOut(null, { "13/9": 0.3, "8/5 6/5": 0.2 }), usual)).toBe(false);
});
