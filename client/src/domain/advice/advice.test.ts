import { expect, test } from "vitest";
import { counted } from "../../board";
import {
  bothPlays,
  highlightsOf,
  isRough,
  knownRival,
  type PlayAnswer,
  type Reason,
} from "./advice";

test("a reason's point 0 is the other side's bar", () => {
  expect(highlightsOf({ points: [5, 25, 0] } as Reason, "black")).toEqual([
    { point: 5, color: "black" },
    { point: 25, color: "black" },
    { point: 25, color: "white" },
  ]);
});

const steps = (play: string) =>
  play.split(" ").map((step) => {
    const [source = 0, target = 0] = step.split("/").map((point) => Number.parseInt(point, 10));
    return { source, target, hit: step.endsWith("*") };
  });
const drawn = (better: string, worse: string) =>
  counted(bothPlays(steps(better), steps(worse))).map(
    ([{ tone, source, target }, times]) => `${tone} ${source}/${target}(${times})`,
  );

test("two plays of a double are a few arrows: journeys, each once, and only what differs", () => {
  expect(drawn("24/20 13/9 24/20 13/9", "13/9 9/5 13/9 9/5")).toEqual([
    "bad 13/5(2)",
    "good 24/20(2)",
    "good 13/9(2)",
  ]);
  expect(drawn("24/20* 20/16 8/4 8/4", "8/4 8/4 6/2 6/2")).toEqual([
    "bad 6/2(2)",
    "good 24/20(1)",
    "good 20/16(1)",
    "good 8/4(2)",
  ]);
  expect(drawn("24/20 13/9 8/4 6/2", "23/19 14/10 7/3 5/1")).toHaveLength(4);
});

test("a play that is about as good is not drawn as a mistake", () => {
  const tones = (label: "good" | "error") =>
    bothPlays(steps("13/8"), steps("24/19"), label).map(({ tone }) => tone);
  expect(tones("good")).toEqual(["info", "good"]);
  expect(tones("error")).toEqual(["bad", "good"]);
});

const [best, rival] = [
  { name: "8/5 6/5", plies: 2 },
  { name: "24/20", plies: 0 },
];
const answer = (text: string, played: object | null = null) =>
  ({ type: "play", best, rival, played, reasons: [{ text }] }) as PlayAnswer;

test("a rival is drawn only if it was played or is named", () => {
  expect(knownRival(answer("8/5 6/5 makes your 5-point."))).toBeNull();
  expect(knownRival(answer("8/5 6/5 leaves no shot; 24/20 leaves 11."))).toBe(rival);
  expect(knownRival(answer("8/5 6/5 makes your 5-point; your play does not.", rival))).toBe(rival);
});

test("a play that was searched less deeply than the best is rough", () => {
  const advice = answer("");
  expect(isRough(advice.best, advice)).toBe(false);
  expect(advice.rival && isRough(advice.rival, advice)).toBe(true);
});
