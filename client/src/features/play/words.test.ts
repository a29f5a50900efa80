import { expect, test } from "vitest";
import { rulesWith, viewWith } from "../../wire/examples";
import { resignationPoints } from "./words";

test.each([
  [{}, "black", [2, 4, 6]],
  [{ backgammons: false }, "black", [2, 4, 4]],
  [{ gammons: false }, "black", [2, 2, 2]],
  [{ jacoby: true }, "black", [2, 4, 6]],
  [{ jacoby: true }, null, [2, 2, 2]],
] as const)("with %o and a cube at 2 owned by %s, resigning costs %o", (rules, owner, points) => {
  const view = viewWith({}, { rules: rulesWith(rules), cube: { value: 2, owner } });
  const kinds = ["single", "gammon", "backgammon"] as const;
  expect(kinds.map((kind) => resignationPoints(view, kind))).toEqual(points);
});
