import { beforeAll, expect, test } from "vitest";
import { loadLanguage } from "../../lib/i18n";
import { viewWith } from "../../wire/examples";
import type { GameResult, MatchView } from "../../wire/types";
import { describeEvent, outcomeTitle } from "./words";

beforeAll(() => loadLanguage("en"));

test.each<[MatchView["result"], number | null, string]>([
  [null, 5, "You win the game"],
  [{ winner: "white", ending: "played" }, 1, "You win the game"],
  [{ winner: "white", ending: "played" }, 5, "You win the match"],
  [{ winner: "black", ending: "conceded" }, 5, "Computer wins the match"],
  [{ winner: "black", ending: "stopped" }, null, "Computer wins the session"],
  [{ winner: null, ending: "stopped" }, null, "The session ends level"],
])("after White's game, %o to %s is: %s", (result, length, title) => {
  const game = { length, result: { winner: "white" } as GameResult };
  expect(outcomeTitle(viewWith({ result }, game))).toBe(title);
});

test("the higher die starts", () => {
  const thrown = (white: number, black: number) =>
    describeEvent(viewWith(), { type: "opening", number: 0, white, black });
  expect(thrown(5, 2)).toMatch(/^You start, with 5/);
  expect(thrown(2, 5)).toMatch(/^Computer starts, with 5/);
  expect(thrown(2, 2)).toMatch(/^Both threw 2/);
});
