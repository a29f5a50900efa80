import { expect, test } from "vitest";
import type { PlayContext } from "../../domain/match/extension";
import { viewWith } from "../../wire/examples";
import { callCoach, revealAnswer, visitTo } from "./visit";

test("the tutor's answer stays shown while its panel is away, until the next objection", () => {
  const view = viewWith({}, {});
  const context = { view, entry: { steps: [] } } as unknown as PlayContext;
  callCoach(context);
  revealAnswer();
  expect(visitTo(view)?.isRevealed).toBe(true);
  callCoach(context);
  expect(visitTo(view)?.isRevealed).toBeUndefined();
});
