import type { ClockSetting, GameView } from "../../wire/protocol";
import { t } from "./messages";
import { minutesAndSeconds } from "./useTicker";

export function describeClock({ reserve, delay }: ClockSetting, length: number): string {
  return t("clock.terms", { reserve: minutesAndSeconds(1000 * reserve * length), delay });
}

/** The rules that a guest should know of before joining. */
export function notableRules({ rules, length }: GameView): string[] {
  if (length === 1) return [];
  return [
    t(rules.cube ? "rule.cube" : "rule.noCube"),
    !rules.gammons && t("rule.noGammons"),
    rules.gammons && t(rules.backgammons ? "rule.gammons" : "rule.noBackgammons"),
    rules.cube && length !== null && t(rules.crawford ? "rule.crawford" : "rule.noCrawford"),
    rules.jacoby && t("rule.jacoby"),
    rules.beavers && t(rules.raccoons ? "rule.raccoons" : "rule.beavers"),
    rules.automatic_doubles > 0 && t("rule.automatic", { count: rules.automatic_doubles }),
  ].filter((rule) => rule !== false);
}
