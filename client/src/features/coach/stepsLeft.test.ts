import { expect, test } from "vitest";
import { stepsLeft } from "./stepsLeft";

const step = (source: number, target: number, hit = false) => ({ source, target, hit });

test("advice is followed in any order", () => {
  expect(stepsLeft([step(8, 5), step(6, 5)], [step(6, 5)])).toEqual([step(8, 5)]);
  expect(stepsLeft([step(8, 5), step(6, 5)], [step(24, 23)])).toBeNull();
});

test("another route is the same play, unless it differs by a hit", () => {
  const advised = [step(13, 10), step(10, 9)];
  expect(stepsLeft(advised, [step(13, 12), step(12, 9)])).toEqual([]);
  expect(stepsLeft(advised, [step(13, 12, true), step(12, 9)])).toBeNull();
});
