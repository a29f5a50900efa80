import { opponent } from "../../board";
import { paceOf } from "../../domain/match/clocks";
import { lengthName, playerName } from "../../domain/match/names";
import { formatNumber } from "../../lib/i18n";
import type { PostedMatch } from "../../wire/types";
import { t } from "./messages";

const HOUR = 3600;
const DAY = 24 * HOUR;

export const formatRating = (rating: number) =>
  formatNumber(rating, { maximumFractionDigits: 0, useGrouping: false });

const ONE_PLACE = { minimumFractionDigits: 1, maximumFractionDigits: 1 };

export const formatChange = (change: number) =>
  formatNumber(change, { ...ONE_PLACE, signDisplay: "always" }).replace("-", "−");

export const formatPr = (pr: number | null) => (pr === null ? "–" : formatNumber(pr, ONE_PLACE));

/** Rounded down, so that nobody counts on time that they do not have. */
export function timeLeft(seconds: number): string {
  const part = (value: number, unit: string) =>
    formatNumber(Math.floor(value), { style: "unit", unit, unitDisplay: "short" });
  if (seconds < HOUR) return part(Math.max(0, seconds) / 60, "minute");
  const hours = part((seconds % DAY) / HOUR, "hour");
  return seconds < DAY ? hours : `${part(seconds / DAY, "day")} ${hours}`;
}

/** The side of whoever is not this player: the host's, in a challenge from another. */
export const otherSide = ({ you: [own], players }: PostedMatch) =>
  own ? opponent(own) : players.white ? "white" : "black";

export const opponentOf = (match: PostedMatch) => playerName(match, otherSide(match));

export function describeTerms({ length, rated, clock, days }: PostedMatch): string {
  const pace = days ? t("days", { count: days }) : t(`pace.${paceOf(clock)}`);
  return [lengthName(length), pace, rated && t("rated")].filter(Boolean).join(" · ");
}
