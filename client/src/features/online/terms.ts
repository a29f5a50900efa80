import type { GameView } from "../../wire/types";
import { t } from "./messages";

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
