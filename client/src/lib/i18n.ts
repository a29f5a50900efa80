import i18next from "i18next";
import { stored } from "./stored";

export const LANGUAGES = { en: "English", tr: "Türkçe" } as const;
export type Language = keyof typeof LANGUAGES;

const codes = Object.keys(LANGUAGES) as Language[];
const preferred = (globalThis.navigator?.languages ?? [])
  .map((tag) => tag.slice(0, 2) as Language)
  .find((code) => codes.includes(code));

export const language = stored<Language>("language", preferred ?? "en", codes);

i18next.init({
  resources: {},
  fallbackLng: "en",
  initAsync: false,
  keySeparator: false,
  nsSeparator: false,
  // Preact escapes text. Names are never read as messages, since `skipOnVariables` is on.
  interpolation: { escapeValue: false, skipOnVariables: true },
});

type Key<Name> = Name extends `${infer Stem}_${"one" | "other"}` ? Stem : Name;
type Values = Record<string, string | number>;

/**
 * Registers a folder's catalogues and returns its `t`. A component that calls `t` is drawn again
 * when the language changes.
 */
export function catalogue<English extends Record<string, string>>(
  name: string,
  en: English,
  tr: Record<keyof English, string>,
): (key: Key<keyof English>, values?: Values) => string {
  i18next.addResourceBundle("en", name, en);
  i18next.addResourceBundle("tr", name, tr);
  return (key, values = {}) =>
    i18next.t(key as string, {
      lng: language.value,
      ns: name,
      replace: values,
      count: values.count as number,
    });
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
