import { expect, test } from "vitest";
import { isStray, type Press, selectionGuard } from "./strayTaps";

const HERE = { x: 100, y: 100 };
const NEARLY_HERE = { x: 112, y: 90 };
const ELSEWHERE = { x: 100, y: 300 };
const OLD = -5000;

const first: Press = { at: 0, by: HERE, control: { since: OLD } };
const press = (at: number, since: number, more?: Partial<Press>): Press => ({
  at,
  by: NEARLY_HERE,
  control: { since },
  ...more,
});

test.each([100, 350, 600])("a second tap after %d ms misses whatever is there by then", (gap) => {
  expect(isStray(press(gap, 20), first)).toBe(true);
  expect(isStray(press(gap, 20, { pace: "expected" }), first)).toBe(true);
  // Uncovered by a dialog that closed, or slid up the list.
  expect(isStray(press(gap, OLD), first)).toBe(true);
  expect(isStray(press(gap, 20, { by: "Enter" }), { ...first, by: "Enter" })).toBe(true);
});

test("the wait counts from when the control came, however late", () => {
  expect(isStray(press(9500, 9000), first)).toBe(true);
  expect(isStray(press(9800, 9000), first)).toBe(false);
});

test("a control that comes as the finger falls is missed, and one that was aimed at is not", () => {
  expect(isStray(press(9200, 9000, { by: ELSEWHERE }), first)).toBe(true);
  expect(isStray(press(400, 20, { by: ELSEWHERE }), first)).toBe(false);
});

test("a quick player rolls, moves, undoes and confirms without waiting", () => {
  expect(isStray(press(2010, 2000, { pace: "expected" }), first)).toBe(false);
  expect(isStray(press(50, 40, { pace: "expected", by: ELSEWHERE }), first)).toBe(false);
  expect(isStray(press(50, 40, { pace: "free" }), first)).toBe(false);
  expect(isStray(press(50, 40, { pace: "expected" }), { ...first, pace: "free" })).toBe(false);
});

test("a button that stays as it was can be tapped in a run, unless it commits to something", () => {
  expect(isStray({ ...first, at: 150 }, first)).toBe(false);
  expect(isStray({ ...first, at: 150, commits: true }, first)).toBe(true);
  expect(isStray({ ...first, at: 800, commits: true }, first)).toBe(false);
});

test("a double click selects text only if it began on text", () => {
  const guard = selectionGuard();
  const selects = (detail: number, on: "button" | "text") => {
    let isAllowed = true;
    const target = { closest: () => (on === "button" ? {} : null) };
    guard({ detail, target, preventDefault: () => (isAllowed = false) } as unknown as MouseEvent);
    return isAllowed;
  };
  expect([selects(1, "button"), selects(2, "text"), selects(3, "text")]).toEqual([
    true,
    false,
    false,
  ]);
  expect([selects(1, "text"), selects(2, "text")]).toEqual([true, true]);
});
