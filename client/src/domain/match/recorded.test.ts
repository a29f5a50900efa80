import { expect, test } from "vitest";
import { loadLanguage } from "../../lib/i18n";
import { recordedName } from "./recorded";

test("the computer's level is translated, and a person's name is not", async () => {
  await loadLanguage("tr");
  const names = ["barpoint Easy", "barpoint Master", "Easy", "barpoint Easy 2"];
  expect(names.map(recordedName)).toEqual([
    "barpoint Kolay",
    "barpoint Usta",
    "Easy",
    "barpoint Easy 2",
  ]);
});
