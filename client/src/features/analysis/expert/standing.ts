import type { Line, Verdict } from "../../../wire/types";

/** The cube's line that is right for whoever must decide. */
export function rightLine({ action }: Verdict, isDoubled: boolean): string {
  if (action === "too_good") return isDoubled ? "double_pass" : "no_double";
  if (action === "no_double") return isDoubled ? "double_take" : "no_double";
  return action ?? "no_double";
}

/** Whether a rollout's choice is no further ahead than the standard errors reach. */
export function isTooClose({ lines, action }: Verdict, isDoubled: boolean): boolean {
  const overlap = (one: Line, other: Line) =>
    Math.abs(one.equity - other.equity) < (one.standard_error ?? 0) + (other.standard_error ?? 0);
  const [first, second, third] = lines;
  if (!first || !second) return false;
  if (!action || !third) return lines.slice(1).some((line) => overlap(first, line));
  if (isDoubled) return overlap(second, third);
  const doubles = action === "double_take" || action === "double_pass";
  const doubled = second.equity < third.equity ? second : third;
  return overlap(first, doubled) || (doubles && overlap(second, third));
}

/** Whether a rollout left out the play that the usual search likes best. */
export function omitsFavourite({ lines }: Verdict, usual: Verdict | undefined): boolean {
  const favourite = usual?.lines[0];
  return Boolean(favourite && lines[0]?.games) && !lines.some((l) => l.name === favourite?.name);
}
