import { expect, test } from "vitest";
import type { RollCount } from "../../wire/types";
import { average, doubles, pips } from "./statistics";

const FACES = [1, 2, 3, 4, 5, 6];
/** You threw each of the 36 ways a hundred times, and your opponents only doubles. */
const ROLLS = FACES.flatMap((high) =>
  FACES.slice(0, high).map(
    (low): RollCount => ({
      dice: [high, low],
      yours: high === low ? 100 : 200,
      opponents: +(high === low),
    }),
  ),
);

test("fair dice move 8⅙ pips, and give a double once in six", () => {
  const near = (value: number) => expect.closeTo(value, 4);
  expect(average(ROLLS, "yours", pips)).toMatchObject({
    value: near(49 / 6),
    expected: near(49 / 6),
  });
  expect(average(ROLLS, "yours", doubles)).toMatchObject({
    low: near(0.1545),
    high: near(0.17884),
  });
  expect(average(ROLLS, "opponents", doubles)).toMatchObject({ value: 1, low: 0 });
});
