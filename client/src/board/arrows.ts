import type { Move } from "./position";

type Played = Move & { hit?: boolean };

/** One move for each checker, broken only where it hits: 24/20 20/16 is 24/16. */
export function journeys(steps: readonly Played[]): Move[] {
  const joined: Played[] = [];
  for (const step of steps.toSorted((a, b) => b.source - a.source)) {
    const begun = joined.find(({ target, hit }) => target === step.source && !hit);
    if (begun) Object.assign(begun, { target: step.target, hit: step.hit });
    else joined.push({ ...step });
  }
  return joined.map(({ source, target }) => ({ source, target }));
}

/** Each move once, with how many times it is made. */
export function counted<Drawn extends Move>(moves: readonly Drawn[]): [Drawn, number][] {
  const groups = new Map<string, [Drawn, number]>();
  for (const move of moves) {
    const key = JSON.stringify({ ...move, hit: undefined, die: undefined });
    groups.set(key, [move, (groups.get(key)?.[1] ?? 0) + 1]);
  }
  return [...groups.values()];
}
