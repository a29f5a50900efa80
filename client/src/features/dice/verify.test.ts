import { expect, test } from "vitest";
import { derive, digest } from "../../wire/dice";
import type { MatchDice } from "../../wire/types";
import type { Testimony } from "../../wire/witness";
import { verify } from "./verify";

const SEED = "0123456789abcdef".repeat(4);
const WHITE = "aa".repeat(32);
const BLACK = "bb".repeat(32);
const COMMITMENT = "4884fdaafea47c29fea7159d0daddd9c085d6200e1359e85bb81736af6b7c837";

function match(seed = SEED, entropy = [WHITE, BLACK]): MatchDice {
  const shares = entropy.map((each) => ({ pledge: digest(each), entropy: each }));
  return {
    proof: { commitment: digest(seed), seed, shares },
    throws: [0, 1, 2].map((number) => derive(seed, entropy, number)),
  };
}

const SEEN: Testimony = {
  commitment: COMMITMENT,
  secret: WHITE,
  pledges: [digest(WHITE), digest(BLACK)],
  throws: "53..63",
  sawEnd: true,
  written: 0,
};

test("the vectors of docs/dice.md", () => {
  expect(digest(SEED)).toBe(COMMITMENT);
  const dice = [0, 1, 2, 23, 29].map((number) => derive(SEED, [WHITE, BLACK], number).join(""));
  expect(dice).toEqual(["53", "31", "63", "61", "26"]);
  expect(derive(SEED, [WHITE], 0)).toEqual([5, 3]);
});

test("an honest match is fair to a browser that watched it end", () => {
  expect(verify(match(), SEEN)).toMatchObject({ outcome: "fair", rolls: 3, witnessed: 2 });
});

test("a watcher, or a browser that took over the seat, cannot vouch for the seed", () => {
  const late = { ...SEEN, secret: undefined, pledges: undefined };
  expect(verify(match(), late)).toMatchObject({ outcome: "fits", sawEnd: true });
});

test("randomness that went first proves less, and must still be there", () => {
  const first = { ...SEEN, pledges: [digest(WHITE)], wentFirst: true };
  expect(verify(match(), first)).toMatchObject({ outcome: "fits", contributed: true });
  expect(verify(match(SEED, [BLACK, BLACK]), first)).toMatchObject({ fault: "randomness" });
});

test("a list that may have been shortened only fits", () => {
  const cut = { ...match(), throws: match().throws.slice(0, 1) };
  expect(verify(cut, null)).toMatchObject({ outcome: "fits", rolls: 1, sawCommitment: false });
  const leftEarly = { ...SEEN, throws: "53", sawEnd: undefined };
  expect(verify(cut, leftEarly)).toMatchObject({ outcome: "fits", sawEnd: false });
  const empty = verify({ ...match(), throws: [] }, { ...SEEN, throws: "" });
  expect(empty).toMatchObject({ outcome: "fits", rolls: 0 });
});

test("a secret that this browser never sent is not missed", () => {
  const unsent = { ...SEEN, secret: "cc".repeat(32), pledges: undefined };
  expect(verify(match(), unsent)).toMatchObject({ outcome: "fits", contributed: false });
});

test("a server that swaps an ingredient is caught, even if its own account adds up", () => {
  const other = "cc".repeat(32);
  const faults = [
    match(other),
    { ...match(other), proof: { ...match(other).proof, commitment: COMMITMENT } },
    match(SEED, [other, BLACK]),
    match(SEED, [WHITE, other]),
  ].map((account) => verify(account, SEEN));
  expect(faults).toMatchObject(
    ["commitment", "seed", "randomness", "pledge"].map((fault) => ({ fault })),
  );
  const alone = { ...SEEN, pledges: [] };
  expect(verify(match(), alone)).toMatchObject({ fault: "pledge" });
});

test("a changed, hidden or misshown roll is named", () => {
  const changed = match();
  changed.throws[1] = [6, 6];
  expect(verify(changed, SEEN)).toMatchObject({ number: 2, shown: "6-6", expected: "3-1" });
  expect(verify(match(), { ...SEEN, throws: "533121" })).toMatchObject({ number: 3, shown: "2-1" });
  const cut = { ...match(), throws: match().throws.slice(0, 2) };
  expect(verify(cut, SEEN)).toMatchObject({ fault: "roll", number: 3 });
});
