import type { MatchSummary, Side } from "../../wire/types";
import { t } from "./messages";

export const LEVELS = [1, 2, 3, 4, 5] as const;
export type Level = (typeof LEVELS)[number];

export const levelName = (level: number) => t(`level.${level as Level}`);

export function playerName(match: Pick<MatchSummary, "players" | "you">, side: Side): string {
  const player = match.players[side];
  if (player?.name) return player.name;
  if (player?.level) return t("computer");
  return match.you.length === 1 && match.you[0] === side ? t("you") : t(side);
}

export function lengthName(length: number | null): string {
  if (length === null) return t("preset.unlimited");
  return length === 1 ? t("preset.single") : t("matchTo", { length });
}
