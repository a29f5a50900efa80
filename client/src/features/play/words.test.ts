import { beforeAll, expect, test } from "vitest";
import { applyMoves, BAR, START } from "../../board";
import { loadLanguage } from "../../lib/i18n";
import { rulesWith, viewWith } from "../../wire/examples";
import type { GameView, LegalSteps } from "../../wire/types";
import { resignationPoints, statusLine } from "./words";

beforeAll(() => loadLanguage("en"));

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

test("the prompt to enter goes once the checker has entered", () => {
  const board = applyMoves(START, "white", [{ source: 24, target: BAR }]);
  const legal = { length: 2 } as LegalSteps;
  const view = viewWith({ legal }, { phase: "play", board } as Partial<GameView>);
  expect(statusLine(view, [], { position: board, complete: false })).toMatch("Enter");
  expect(statusLine(view, [], { position: START, complete: false })).toMatch("Tap or drag");
});

test.each([
  ["doubled", 1, "doubles. Take to play for 2, or pass and lose 1 point."],
  ["beavered", 2, "beavers, and keeps the cube. Take to play for 4, or pass and lose 2 points."],
  ["raccooned", 4, "raccoons, and you keep the cube. Take to play for 8, or pass and lose 4"],
] as const)("once %s, the offer is named with its stake", (phase, value, words) => {
  const view = viewWith({}, { phase, cube: { value, owner: null } });
  expect(statusLine(view, [], { position: START, complete: false })).toMatch(words);
});
