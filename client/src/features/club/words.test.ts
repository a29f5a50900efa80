import { expect, test } from "vitest";
import { loadLanguage } from "../../lib/i18n";
import { formatChange, formatRating, timeLeft } from "./words";

test("time left is rounded down", async () => {
  await loadLanguage("en");
  const times = [-5, 3599, 3600, 86_399, 3 * 86_400 - 1].map(timeLeft);
  expect(times).toEqual(["0 min", "59 min", "1 hr", "23 hr", "2 days 23 hr"]);
});

test("a rating is whole, and its change has a sign", () => {
  expect([formatRating(1509.85), formatChange(10), formatChange(-0.34)]).toEqual([
    "1510",
    "+10.0",
    "−0.3",
  ]);
});
