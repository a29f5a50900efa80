import { formatEquity, formatNumber, formatPercent } from "../../../lib/i18n";
import { stored } from "../../../lib/stored";
import { Choice } from "../../../ui";
import type { MatchScale } from "../../../wire/types";
import { t } from "./messages";

const UNITS = ["equity", "match"] as const;
const unit = stored<(typeof UNITS)[number]>("analysisUnit", "equity", UNITS);

export const decimals = (value: number, digits: number) =>
  formatNumber(value, { minimumFractionDigits: digits, maximumFractionDigits: digits });

/** How to write equities, in the chosen unit. Unlimited play has no scale, and only one unit. */
export function unitsOf(scale: MatchScale | null) {
  if (!scale || unit.value === "equity") {
    return {
      name: t("unit.equity"),
      worth: formatEquity,
      size: (gap: number) => decimals(Math.abs(gap), 3),
    };
  }
  // A double and take that should be passed can be worth the match, but no more.
  const chance = (equity: number) =>
    Math.min(Math.max(scale.even + scale.per_point * equity, 0), 1);
  return {
    name: t("unit.match"),
    worth: (equity: number) => formatPercent(chance(equity), 2),
    size: (gap: number) => formatPercent(Math.abs(gap) * scale.per_point, 2),
  };
}

export function UnitChoice() {
  return (
    <Choice
      label={t("unit")}
      hideLabel
      options={UNITS.map((value) => ({ value, label: t(`unit.${value}`) }))}
      value={unit.value}
      onChange={(value) => {
        unit.value = value;
      }}
    />
  );
}
