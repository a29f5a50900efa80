// For tests: what the server might send.
import type { GameView, MatchView, RuleSet } from "./types";

export const rulesWith = (changes: Partial<RuleSet>) =>
  ({
    cube: true,
    gammons: true,
    backgammons: true,
    crawford: false,
    jacoby: false,
    beavers: false,
    raccoons: false,
    automatic_doubles: 0,
    ...changes,
  }) as RuleSet;

/** White, against the computer, is to roll. Fields that no test reads are left out. */
export function viewWith(changes: Partial<MatchView> = {}, game: Partial<GameView> = {}) {
  return {
    id: "m",
    seq: 1,
    mode: "computer",
    status: "playing",
    you: ["white"],
    can: ["roll"],
    players: {
      white: { name: "", level: null, account: false },
      black: { name: "", level: 1, account: false },
    },
    result: null,
    results: [],
    clock: null,
    legal: null,
    rematch_offers: [],
    dice: { commitment: "c", shares: [], seed: null },
    game: {
      phase: "roll",
      turn: "white",
      actor: "white",
      length: 5,
      result: null,
      cube: { value: 1, owner: null },
      rules: rulesWith({}),
      ...game,
    },
    ...changes,
  } as MatchView;
}
