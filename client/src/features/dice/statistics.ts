import type { RollCount } from "../../wire/types";

export type Thrower = "yours" | "opponents";
type Dice = RollCount["dice"];

export const chance = ([high, low]: Dice) => (high === low ? 1 : 2) / 36;
export const doubles = ([high, low]: Dice) => Number(high === low);
export const pips = ([high, low]: Dice) => (high + low) * (high === low ? 2 : 1);

export function total(rolls: readonly RollCount[], thrower: Thrower): number {
  return rolls.reduce((sum, roll) => sum + roll[thrower], 0);
}

/** A measure's average over someone's rolls, and where fair dice put it 19 times in 20. */
export function average(
  rolls: readonly RollCount[],
  thrower: Thrower,
  measure: (dice: Dice) => number,
) {
  const sum = (term: (roll: RollCount) => number) => rolls.reduce((s, roll) => s + term(roll), 0);
  const count = total(rolls, thrower);
  const expected = sum(({ dice }) => chance(dice) * measure(dice));
  const variance = sum(({ dice }) => chance(dice) * (measure(dice) - expected) ** 2);
  const margin = 1.96 * Math.sqrt(variance / count);
  return {
    value: sum((roll) => roll[thrower] * measure(roll.dice)) / count,
    expected,
    low: Math.max(0, expected - margin),
    high: expected + margin,
  };
}
