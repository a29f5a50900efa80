import { language } from "../../lib/i18n";
import type { LinkView, Plan, Topic } from "../../wire/types";
import { t } from "./messages";

export const CUBE_ERRORS = [
  ...(["missed_double", "early_double", "too_good"] as const),
  ...(["wrong_take", "wrong_pass", "beaver"] as const),
] satisfies Topic[];

export const PLANS = [
  ...(["opening", "middle-game", "running", "race", "holding", "mutual-holding"] as const),
  ...(["blitz", "under-attack", "priming", "prime-against-prime", "escaping"] as const),
  ...(["back-game", "ace-point", "late-shot", "containment", "bringing-home"] as const),
  ...(["bearing-off", "saving-gammon"] as const),
] satisfies Plan[];

/** Of a time in milliseconds, or of YYYY-MM-DD. */
export function formatDay(when: number | string): string {
  const date = new Date(typeof when === "string" ? `${when}T12:00` : when);
  if (Number.isNaN(date.getTime())) return String(when);
  return date.toLocaleDateString(language.value, { dateStyle: "medium" });
}

/** What tells a link from others with its title. */
export function describeLink({ kind, place, score, played_on, created }: LinkView): string {
  const parts = [
    t(`links.${kind}`, { place: place ?? "" }),
    score?.join("–"),
    played_on && formatDay(played_on),
  ];
  return [...parts, t("links.since", { day: formatDay(created) })].filter(Boolean).join(" · ");
}
