import type { RuleSet } from "../../wire/types";

export interface Terms {
  /** Null for an unlimited session. */
  length: number | null;
  rules: RuleSet;
}

export const LONGEST_MATCH = 25;

const PLAIN: RuleSet = {
  cube: false,
  gammons: false,
  backgammons: true,
  crawford: false,
  jacoby: false,
  beavers: false,
  raccoons: false,
  automatic_doubles: 0,
};
const SCORED = { ...PLAIN, gammons: true };

export const PRESETS = {
  single: { length: 1, rules: PLAIN },
  match: { length: 5, rules: { ...SCORED, cube: true, crawford: true } },
  no_crawford: { length: 5, rules: { ...SCORED, cube: true } },
  tavla: { length: 5, rules: SCORED },
  unlimited: { length: null, rules: { ...SCORED, cube: true } },
} satisfies Record<string, Terms>;

export type Preset = keyof typeof PRESETS;

/** The preset that these terms are, or are a variation of. */
export function presetOf({ length, rules }: Terms): Preset {
  if (length === null) return "unlimited";
  if (rules.cube) return rules.crawford ? "match" : "no_crawford";
  return length === 1 && !rules.gammons ? "single" : "tavla";
}

/** Turns off each switch whose prerequisite is off. */
export function consistent({ length, rules }: Terms): Terms {
  const session = length === null && rules.cube;
  const beavers = session && rules.beavers;
  return {
    length,
    rules: {
      ...rules,
      crawford: length !== null && rules.cube && rules.crawford,
      jacoby: session && rules.gammons && rules.jacoby,
      beavers,
      raccoons: beavers && rules.raccoons,
      automatic_doubles: session ? rules.automatic_doubles : 0,
    },
  };
}
