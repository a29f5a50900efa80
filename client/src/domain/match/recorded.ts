import { t } from "./messages";

const LEVELS = { Easy: 1, Medium: 2, Hard: 3, Expert: 4, Master: 5 } as const;

/** A player's name from a match's record, which holds the computer's level in English. */
export function recordedName(name: string): string {
  const level = Object.entries(LEVELS).find(([english]) => name === `barpoint ${english}`)?.[1];
  return level ? `barpoint ${t(`level.${level}`)}` : name;
}
