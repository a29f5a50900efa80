import { expect, test } from "vitest";
import { BAR, OFF, START } from "../../board/position";
import { consistent, EMPTY, moved, OPENING } from "./setup";

test("a checker put on the other side's point clears it", () => {
  const board = moved(START, "white", 24, 19);
  expect([board?.white[24], board?.white[19]]).toEqual([1, 1]);
  expect([board?.black[6], board?.black[OFF]]).toEqual([0, 5]);
});

test("the bars and trays are not shared", () => {
  const board = moved(EMPTY, "black", OFF, BAR);
  expect(board?.white).toEqual(EMPTY.white);
  expect(board && moved(board, "white", OFF, BAR)?.black).toEqual(board?.black);
});

test("there is no sixteenth checker", () => {
  expect(moved(START, "white", OFF, 5)).toBeNull();
});

test("a shorter match pulls the score back, and Crawford goes with its score", () => {
  const crawford = { ...OPENING, length: 7, score: { white: 6, black: 4 }, crawford: true };
  expect(consistent(crawford)).toEqual(crawford);
  expect(consistent({ ...crawford, length: 3 })).toMatchObject({
    score: { white: 2, black: 2 },
    crawford: false,
  });
});

test("nobody has doubled after rolling, or with the other side's cube", () => {
  const doubled = { ...OPENING, doubled: true };
  expect(consistent(doubled).doubled).toBe(true);
  expect(consistent({ ...doubled, dice: [3, 1] }).doubled).toBe(false);
  expect(consistent({ ...doubled, cube: { value: 2, owner: "black" } }).doubled).toBe(false);
});
