import { describe, expect, test } from "vitest";
import {
  bestLanguage,
  catalogue,
  LANGUAGES,
  loadLanguage,
  SOURCE_LANGUAGE,
  translate,
} from "./i18n";

type Messages = Record<string, string>;
const files = import.meta.glob<Messages>("/src/**/messages/*.json", {
  eager: true,
  import: "default",
});
const translators = import.meta.glob<(key: string) => string>("/src/**/messages/index.ts", {
  eager: true,
  import: "t",
});

const PLURAL = /_(zero|one|two|few|many|other)$/;
const placeholders = (text: string) => [...new Set(text.match(/{{\w+/g))].sort();

describe.each(Object.entries(translators))("%s", (path, t) => {
  const read = (code: string) => files[path.replace("index.ts", `${code}.json`)] ?? {};
  const source = read(SOURCE_LANGUAGE);

  test.each(LANGUAGES)("has every message in %s, in each of its plural forms", async (code) => {
    const forms = new Intl.PluralRules(code).resolvedOptions().pluralCategories;
    const wanted = Object.keys(source).flatMap((key) =>
      PLURAL.test(key) ? forms.map((form) => key.replace(PLURAL, `_${form}`)) : key,
    );
    expect(new Set(Object.keys(read(code)))).toEqual(new Set(wanted));

    await loadLanguage(code);
    for (const [key, text] of Object.entries(read(code))) {
      expect(text.trim(), key).not.toBe("");
      expect(t(key), key).toBe(text);
      // A form for one number may spell it out.
      const spelt = PLURAL.test(key) && !key.endsWith("_other") ? "{{count}}" : "";
      const original = source[key.replace(PLURAL, "_other")] ?? "";
      expect(placeholders(text + spelt), key).toEqual(placeholders(original + spelt));
    }
  });
});

test("Turkish does not call a ply a kat, since 2 kat means twice as much", () => {
  const turkish = Object.entries(files).filter(([path]) => path.endsWith("/tr.json"));
  const texts = turkish.flatMap(([, messages]) => Object.values(messages));
  expect(texts.length).toBeGreaterThan(0);
  expect(texts.filter((text) => /(\d|\}\}) kat(?!\p{L})/u.test(text))).toEqual([]);
});

test("a language whose file has not come leaves the last one's words, not their keys", async () => {
  const t = catalogue<{ roll: string }>({
    "./en.json": async () => ({ default: { roll: "Roll" } }),
  });
  await loadLanguage("en");
  await loadLanguage("tr");
  expect(t("roll")).toBe("Roll");
});

test("a count takes the form that its language gives it", () => {
  const messages = { n_one: "punkt", n_few: "{{count}} punkty", n_many: "{{count}} punktów" };
  const polish = new Intl.PluralRules("pl");
  expect([1, 2, 5, 22].map((count) => translate(messages, polish, "n", { count }))).toEqual([
    "punkt",
    "2 punkty",
    "5 punktów",
    "22 punkty",
  ]);
});

test("names stay as they were typed", () => {
  const values = { name: "<b>{{count}}$&", count: 0 };
  const said = translate(
    { won: "{{name}} won {{count}}" },
    new Intl.PluralRules("en"),
    "won",
    values,
  );
  expect(said).toBe("<b>{{count}}$& won 0");
});

test("a browser gets its first language that we have, for its region if we can", () => {
  const available = ["en", "pt", "pt-BR", "tr"];
  expect(bestLanguage(["de-DE", "tr-TR", "en"], available)).toBe("tr");
  expect(bestLanguage(["pt-BR"], available)).toBe("pt-BR");
  expect(bestLanguage(["pt-PT"], available)).toBe("pt");
  expect(bestLanguage(["trv"], available)).toBe("en");
});
