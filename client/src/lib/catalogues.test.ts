import { describe, expect, test } from "vitest";
import { catalogue, LANGUAGES, language } from "./i18n";

type Messages = Record<string, string>;
const files = import.meta.glob<Messages>("../**/messages/*.json", {
  eager: true,
  import: "default",
});
const folders = new Set(Object.keys(files).map((path) => path.replace(/\w+\.json$/, "")));

const placeholders = (text: string) => [...new Set(text.match(/{{\w+/g))].sort();

describe.each([...folders])("%s", (folder) => {
  const english = files[`${folder}en.json`] ?? {};

  test.each(Object.keys(LANGUAGES))("has every message in %s", (code) => {
    const messages = files[`${folder}${code}.json`] ?? {};
    expect(Object.keys(messages).sort()).toEqual(Object.keys(english).sort());
    for (const [key, text] of Object.entries(messages)) {
      expect(text.trim(), key).not.toBe("");
      if (key.endsWith("_one")) expect(messages).toHaveProperty([key.replace(/one$/, "other")]);
      else expect(placeholders(text), key).toEqual(placeholders(english[key] ?? ""));
    }
  });
});

test("t follows the language, counts, and leaves names as they were typed", () => {
  const t = catalogue(
    "test",
    { won_one: "{{name}} won a point", won_other: "{{name}} won {{count}} points" },
    { won_one: "{{name}} bir sayı aldı", won_other: "{{name}} {{count}} sayı aldı" },
  );
  language.value = "en";
  expect(t("won", { name: "<b>$t(won)$&", count: 1 })).toBe("<b>$t(won)$& won a point");
  language.value = "tr";
  expect(t("won", { name: "Ece", count: 2 })).toBe("Ece 2 sayı aldı");
});
