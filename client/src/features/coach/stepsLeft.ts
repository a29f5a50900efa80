import type { Move } from "../../board";

/** The steps of a play that are still to be made, or null if others have been made instead. */
export function stepsLeft(play: readonly Move[], made: readonly Move[]): Move[] | null {
  const left = [...play];
  for (const { source, target } of made) {
    const index = left.findIndex((step) => step.source === source && step.target === target);
    if (index < 0) return outcome(play) === outcome(made) ? [] : null;
    left.splice(index, 1);
  }
  return left;
}

/** The same for two routes that move the same checkers to the same places with as many hits. */
function outcome(steps: readonly (Move & { hit?: boolean })[]): string {
  const gained = new Array<number>(26).fill(0);
  for (const { source, target } of steps) {
    gained[source] = (gained[source] ?? 0) - 1;
    gained[target] = (gained[target] ?? 0) + 1;
  }
  return [
    gained,
    steps
      .filter((step) => step.hit)
      .map((step) => step.target)
      .sort(),
  ].join();
}
