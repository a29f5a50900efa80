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
  if (rules.cube && !rules.crawford) return "no_crawford";
  if (rules.cube) return rules.nackgammon ? "nackgammon" : "match";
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

/**
 * The terms after a switch. `wishes` holds the switches as the player has left them, so that one
 * which went off with its prerequisite comes back with it.
 */
export function switched(
  terms: Terms,
  change: Partial<RuleSet>,
  wishes?: RuleSet,
): { terms: Terms; wished: RuleSet } {
  const { length, rules } = terms;
  const wished = {
    ...(wishes ?? { ...rules, crawford: rules.crawford || !rules.cube }),
    ...change,
  };
  if (!change.cube || length !== 1) return { terms: consistent({ length, rules: wished }), wished };
  // A cube means nothing in a single game, so asking for one is asking for a match.
  return switched({ length: termsOf("match").length, rules }, { gammons: true }, wished);
}
