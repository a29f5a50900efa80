import { derive, digest } from "../../wire/dice";
import type { MatchDice } from "../../wire/types";
import type { Testimony } from "../../wire/witness";

export type Verdict =
  | { outcome: "unfinished" }
  | { outcome: "wrong"; fault: "seed" | "commitment" | "randomness" | "pledge" }
  | { outcome: "wrong"; fault: "roll"; number: number; shown: string; expected: string }
  | {
      /** Only "fair" vouches for the whole match. With "fits", no fault was found in what is listed. */
      outcome: "fair" | "fits";
      rolls: number;
      /** How many of them this browser had written down during play. */
      witnessed: number;
      sawCommitment: boolean;
      contributed: boolean;
      sawEnd: boolean;
      wentFirst: boolean;
    };

/** Holds the server's account of a match against its seed, and against what this browser saw. */
export function verify({ proof, throws }: MatchDice, seen: Testimony | null): Verdict {
  const { seed, commitment, shares } = proof;
  if (seen && seen.commitment !== commitment) return { outcome: "wrong", fault: "commitment" };
  if (seed === null) return { outcome: "unfinished" };
  if (!/^[0-9a-f]{64}$/.test(seed) || digest(seed) !== commitment) {
    return { outcome: "wrong", fault: "seed" };
  }

  const entropy = shares.flatMap((share) => share.entropy ?? []);
  const noted = seen?.throws.match(/../g) ?? [];
  const rolls = Math.max(throws.length, noted.length);
  const contributed = seen?.secret !== undefined && entropy.includes(seen.secret);
  const wentFirst = Boolean(seen?.wentFirst);
  if (rolls > 0) {
    if (seen?.pledges && !contributed) return { outcome: "wrong", fault: "randomness" };
    const pledges =
      (wentFirst ? undefined : seen?.pledges) ?? shares.flatMap((share) => share.pledge ?? []);
    const isPledged = pledges.join() === entropy.map(digest).join();
    // Alone at the board, a browser pledges nothing and must be the only one to contribute.
    if (pledges.length ? !isPledged : entropy.length !== 1) {
      return { outcome: "wrong", fault: "pledge" };
    }
  }

  for (let number = 0; number < rolls; number++) {
    const expected = derive(seed, entropy, number).join("-");
    const accounts = [throws[number]?.join("-") ?? "?"];
    const own = noted[number];
    if (own && own !== "..") accounts.unshift([...own].join("-"));
    const shown = accounts.find((account) => account !== expected);
    if (shown) return { outcome: "wrong", fault: "roll", number: number + 1, shown, expected };
  }
  const witnessed = noted.filter((dice) => dice !== "..").length;
  const sawEnd = Boolean(seen?.sawEnd);
  // Only its own randomness shows a browser that the seed was not picked to suit the rest.
  const outcome = rolls > 0 && sawEnd && contributed && !wentFirst ? "fair" : "fits";
  return {
    outcome,
    rolls,
    witnessed,
    sawCommitment: seen !== null,
    contributed,
    sawEnd,
    wentFirst,
  };
}
