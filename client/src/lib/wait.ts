import { language } from "./i18n";

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

/** "in 10 minutes", "in 3 days". */
export function formatWait(milliseconds: number): string {
  const format = new Intl.RelativeTimeFormat(language.value);
  if (milliseconds >= DAY - HOUR) return format.format(Math.round(milliseconds / DAY), "day");
  if (milliseconds >= HOUR) return format.format(Math.round(milliseconds / HOUR), "hour");
  return format.format(Math.max(1, Math.round(milliseconds / MINUTE)), "minute");
}
