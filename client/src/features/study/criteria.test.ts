import { expect, test } from "vitest";
import { ApiError } from "../../wire/api";
import { criteriaOf, isBadAddress, mistakesOf, pageOf } from "./criteria";

test("a leak leads to the mistakes that it counts, in the same matches", () => {
  const query = { opponent: "Bo", since: "2026-01-01", whose: "others", page: "3" };
  expect(criteriaOf(mistakesOf({ topic: "play", plan: "blitz" }, query, 0.02))).toEqual({
    kind: "play",
    plan: "blitz",
    least_loss: 0.02,
    opponent: "Bo",
    since: "2026-01-01",
  });
});

test("an edited address is not taken for another search", () => {
  expect(criteriaOf({ race: "maybe", money: "false" })).toEqual({ race: "maybe", money: false });
  expect(["", "x", "-3", "2.5", "7"].map((page) => pageOf({ page }))).toEqual([1, 1, 1, 2, 7]);
  const errors = [400, 503].map((status) => new ApiError("", status, "offline"));
  expect(errors.map(isBadAddress)).toEqual([true, false]);
});
