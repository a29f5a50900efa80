import { beforeEach, expect, test } from "vitest";
import { loadLanguage } from "../../lib/i18n";
import type { MatchSummary } from "../../wire/types";
import { earlyEnd } from "./words";

type Ending = NonNullable<MatchSummary["result"]>["ending"];

beforeEach(() => loadLanguage("en"));

test("a match that was not played out says how it ended", () => {
  const said = (ending: Ending, length: number | null = 5) =>
    earlyEnd({ result: { winner: "white", ending }, length });
  expect(said("conceded")).toBe("conceded");
  expect(said("timeout", 1)).toBe("out of time");
  expect(said("claimed")).toBe("a player left");
  expect(said("played")).toBeNull();
  expect(said("conceded", null)).toBeNull();
});
