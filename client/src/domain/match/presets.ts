import type { Preset, RuleSet } from "../../wire/types";
import { standards } from "../standards";

export interface Terms {
  /** Null for an unlimited session. */
  length: number | null;
  rules: RuleSet;
}

/** A preset's terms: by default, those of the server's first. */
export function termsOf(preset?: Preset): Terms {
  const found = standards().presets.find(({ name }) => !preset || name === preset);
  if (!found) throw new Error(`The server has no preset "${preset}".`);
  return { length: found.length, rules: found.rules };
}

/** The preset that these terms are, or are a variation of. */
export function presetOf({ length, rules }: Terms): Preset {
  if (length === null) return "unlimited";
  if (rules.nackgammon) return "nackgammon";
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
