import { expect, test } from "vitest";
import { applyMoves, BAR, pips, START } from "./position";

test("a hit sends the blot to the bar, and both pip counts follow", () => {
  const split = applyMoves(START, "black", [{ source: 24, target: 20 }]);
  const hit = applyMoves(split, "white", [{ source: 8, target: 5 }]);
  expect([pips(START, "white"), pips(split, "black")]).toEqual([167, 163]);
  expect([hit.black[BAR], pips(hit, "white"), pips(hit, "black")]).toEqual([1, 164, 168]);
});
