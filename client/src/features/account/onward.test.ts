import { expect, test } from "vitest";
import { onward } from "./onward";

const HERE = "https://club.example";

test("signing in leads back to a page of this site", () => {
  expect(onward("/match/abc?x=1#y", HERE)).toBe(`${HERE}/match/abc?x=1#y`);
  expect(onward(undefined, HERE)).toBe(`${HERE}/`);
});

test.each(["//other.example", "/\\other.example", "https://other.example/", "javascript:0", "//["])(
  "signing in does not lead to %s",
  (next) => expect(onward(next, HERE)).toBe("/"),
);
