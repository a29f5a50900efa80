import { expect, test } from "vitest";
import type { LessonSummary } from "../../wire/types";
import { withNotation } from "./plain";
import { teachingOf } from "./useTeaching";

test("a play in notation becomes one term, and no word is lost", () => {
  const text = "True, bar/22* 13/7*/5(2) 6/off wins 11 in 36; 6-5 does not.";
  const spans = withNotation([{ text, term: null }]);
  expect(spans.filter(({ term }) => term)).toEqual([
    { text: "bar/22* 13/7*/5(2) 6/off", term: "notation" },
  ]);
  expect(spans.map((span) => span.text).join("")).toBe(text);
});

const lesson = (id: string, parts: Partial<LessonSummary>): LessonSummary => ({
  ...{ id, title: id, summary: "", steps: 2, steps_done: 0, kinds: [], plans: [], terms: [] },
  ...parts,
});
const teaching = teachingOf([
  lesson("plans", { kinds: ["plan"], terms: ["prime"], steps_done: 1 }),
  lesson("blitz", { plans: ["blitz"], terms: ["attack"], steps_done: 2 }),
]);

test("a word is taught only by a finished lesson", () => {
  expect(["prime", "attack", "equity"].map(teaching.hasTaught)).toEqual([false, true, false]);
});

test("a plan leads to its own lesson", () => {
  expect(teaching.lessonFor({ kind: "plan", plan: "blitz" })?.id).toBe("blitz");
  expect(teaching.lessonFor({ kind: "close", plan: null })).toBeUndefined();
});
