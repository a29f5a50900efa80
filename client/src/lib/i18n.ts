import loaders, { type Catalogues } from "virtual:languages";
import { computed, signal } from "@preact/signals";
import { stored } from "./stored";

/** The language that messages are written in, the server's included. */
export const SOURCE_LANGUAGE = "en";
/** The codes of the languages that have message files. */
export const LANGUAGES = Object.keys(loaders);

/** The first of a browser's languages that we have, for its own region or in general. */
export function bestLanguage(wanted: readonly string[], available = LANGUAGES): string {
  const codes = wanted.flatMap((tag) => [tag, tag.replace(/-.*/, "")]);
  return codes.find((code) => available.includes(code)) ?? SOURCE_LANGUAGE;
}

/** A language's name for itself. */
export const languageName = (code: string) =>
  new Intl.DisplayNames(code, { type: "language" }).of(code) ?? code;

const chosen = stored("language", bestLanguage(globalThis.navigator?.languages ?? []), LANGUAGES);
const catalogues = signal<Catalogues>({});
const plurals = computed(() => new Intl.PluralRules(chosen.value));
let lastAsked = chosen.peek();

export const language = computed(() => chosen.value);

/** Changes the language once its messages have come. Rejects, changing nothing, if they do not. */
export async function loadLanguage(code: string): Promise<void> {
  lastAsked = code;
  const loaded = await loaders[code]?.();
  if (!loaded || code !== lastAsked) return;
  catalogues.value = loaded.default;
  chosen.value = code;
}

type Key<Name> = Name extends `${infer Stem}_${Intl.LDMLPluralRule}` ? Stem : Name;
type Values = Record<string, string | number>;

/** The message in the plural form for `values.count`. Values are never read as messages. */
export function translate(
  messages: Record<string, string>,
  rules: Intl.PluralRules,
  key: string,
  values: Values = {},
): string {
  const counted = "count" in values && messages[`${key}_${rules.select(Number(values.count))}`];
  const message = counted || messages[key] || key;
  return message.replace(/{{(\w+)}}/g, (whole, name) => String(values[name] ?? whole));
}

/**
 * The `t` for the messages of a folder of `src/`. A component that calls it is drawn again when the
 * language changes. `spare` stands in when no language could be loaded.
 */
export function catalogue<Source extends Record<string, string>>(folder: string, spare?: Source) {
  return (key: Key<keyof Source & string>, values?: Values): string =>
    translate(catalogues.value[folder] ?? spare ?? {}, plurals.value, key, values);
}

export function formatNumber(value: number, options?: Intl.NumberFormatOptions): string {
  return value.toLocaleString(language.value, options);
}

/** 0.253 as "25.3%", or "%25,3" in Turkish. */
export function formatPercent(share: number, digits = 1): string {
  return formatNumber(share, {
    style: "percent",
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });
}

/** An equity with its sign and three decimals. */
export function formatEquity(equity: number): string {
  return formatNumber(equity, {
    signDisplay: "exceptZero",
    minimumFractionDigits: 3,
    maximumFractionDigits: 3,
  });
}
