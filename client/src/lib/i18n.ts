import { computed, effect, signal } from "@preact/signals";
import { stored } from "./stored";

/** The language that messages are written in, the server's included. */
export const SOURCE_LANGUAGE = "en";
/** The codes of the languages that have message files. */
export const LANGUAGES = Object.keys(import.meta.glob("../wire/messages/*.json")).map((path) =>
  path.replace(/.*\/|\.json$/g, ""),
);

/** The first of a browser's languages that we have, for its own region or in general. */
export function bestLanguage(wanted: readonly string[], available = LANGUAGES): string {
  const codes = wanted.flatMap((tag) => [tag, tag.replace(/-.*/, "")]);
  return codes.find((code) => available.includes(code)) ?? SOURCE_LANGUAGE;
}

/** A language's name for itself. */
export const languageName = (code: string) =>
  new Intl.DisplayNames(code, { type: "language" }).of(code) ?? code;

const chosen = stored("language", bestLanguage(globalThis.navigator?.languages ?? []), LANGUAGES);
const plurals = computed(() => new Intl.PluralRules(chosen.value));
let lastAsked = chosen.peek();
/** For each folder whose code has arrived, what fetches its messages in a language. */
const fetchers: ((code: string) => Promise<void>)[] = [];
const fetchAll = (code: string) => Promise.all(fetchers.map((fetchIn) => fetchIn(code)));

export const language = computed(() => chosen.value);

/** Changes the language once its messages have come. Rejects, changing nothing, if they do not. */
export async function loadLanguage(code: string): Promise<void> {
  lastAsked = code;
  await fetchAll(code);
  if (code === lastAsked) chosen.value = code;
}

/** For an `import()`: holds the module back until the messages that it reads have come too. */
export async function withMessages<Module>(loading: Promise<Module> | Module): Promise<Module> {
  const loaded = await loading;
  await fetchAll(chosen.peek());
  return loaded;
}

type Messages = Record<string, string>;
type Key<Name> = Name extends `${infer Stem}_${Intl.LDMLPluralRule}` ? Stem : Name;
type Values = Record<string, string | number>;

/** The message in the plural form for `values.count`. Values are never read as messages. */
export function translate(
  messages: Messages,
  rules: Intl.PluralRules,
  key: string,
  values: Values = {},
): string {
  const counted = "count" in values && messages[`${key}_${rules.select(Number(values.count))}`];
  const message = counted || messages[key] || key;
  return message.replace(/{{(\w+)}}/g, (whole, name) => String(values[name] ?? whole));
}

/**
 * The `t` for a folder's message files, which are fetched when its code is. A component that calls
 * it is drawn again when the language changes. `spare` stands in for a file that has not come.
 */
export function catalogue<Source extends Messages>(
  files: Record<string, () => Promise<unknown>>,
  spare?: Source,
) {
  const fetched = signal<Record<string, Messages>>({});
  async function fetchIn(code: string) {
    if (code in fetched.peek()) return;
    const file = (await files[`./${code}.json`]?.()) as { default: Messages } | undefined;
    if (file) fetched.value = { ...fetched.value, [code]: file.default };
  }
  fetchers.push(fetchIn);
  // A failure is reported by whoever waits in `withMessages`.
  effect(() => void fetchIn(chosen.value).catch(() => {}));

  // Another tab can change the language before its file has come here.
  const messages = () =>
    fetched.value[chosen.value] ?? spare ?? Object.values(fetched.value).at(-1) ?? {};
  return (key: Key<keyof Source & string>, values?: Values): string =>
    translate(messages(), plurals.value, key, values);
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
