import { expect, test } from "vitest";
import { highlightsOf, type Reason } from "./advice";

test("a reason's point 0 is the other side's bar", () => {
  expect(highlightsOf({ points: [5, 25, 0] } as Reason, "black")).toEqual([
    { point: 5, color: "black" },
    { point: 25, color: "black" },
    { point: 25, color: "white" },
  ]);
});
