import { formatNumber } from "../../lib/i18n";
import type { ClockSetting, GameView } from "../../wire/types";
import { t } from "./messages";

/** As "3 minutes" or "100 seconds". */
export function duration(seconds: number): string {
  const [value, unit] = seconds % 60 ? [seconds, "second"] : [seconds / 60, "minute"];
  return formatNumber(value, { style: "unit", unit, unitDisplay: "long" });
}

export function describeClock({ reserve, delay }: ClockSetting, length: number): string {
  return t("clock.terms", { reserve: duration(reserve * length), delay });
}

/** The rules that a guest should know of before joining. */
export function notableRules({ rules, length }: GameView): string[] {
  const start = rules.nackgammon ? [t("rule.nackgammon")] : [];
  if (length === 1) return start;
  return [
    ...start,
    t(rules.cube ? "rule.cube" : "rule.noCube"),
    !rules.gammons && t("rule.noGammons"),
    rules.gammons && t(rules.backgammons ? "rule.gammons" : "rule.noBackgammons"),
    rules.cube && length !== null && t(rules.crawford ? "rule.crawford" : "rule.noCrawford"),
    rules.jacoby && t("rule.jacoby"),
    rules.beavers && t(rules.raccoons ? "rule.raccoons" : "rule.beavers"),
    rules.automatic_doubles > 0 && t("rule.automatic", { count: rules.automatic_doubles }),
  ].filter((rule) => rule !== false);
}
