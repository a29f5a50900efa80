import { expect, test, vi } from "vitest";
import { digest } from "./dice";
import { viewWith } from "./examples";
import type { GameEvent, Share } from "./types";
import { seeding, testimony, witness } from "./witness";

const roll = (number: number, dice: [number, number]): GameEvent => ({
  type: "roll",
  color: "white",
  number,
  dice,
});

test("what was seen first stands, and a missed throw leaves a gap", () => {
  witness(viewWith({ id: "seen" }), [roll(0, [3, 1]), roll(2, [6, 5])]);
  const dice = { commitment: "another", shares: [], seed: null };
  witness(viewWith({ id: "seen", dice }), [roll(0, [6, 6])]);
  expect(testimony("seen")).toMatchObject({ commitment: "c", throws: "31..65" });
});

test("a commitment first seen beside its seed is no testimony", () => {
  witness(viewWith({ id: "late", dice: { commitment: "c", shares: [], seed: "s" } }), []);
  expect(testimony("late")).toBeNull();
});

test("the end counts as seen only by a page that was watching", () => {
  const ended = { commitment: "c", shares: [], seed: "s" };
  witness(viewWith({ id: "watched" }), []);
  expect(testimony("watched")?.sawEnd).toBeUndefined();
  witness(viewWith({ id: "watched", dice: ended }), []);
  expect(testimony("watched")?.sawEnd).toBe(true);

  const notes = JSON.stringify({ commitment: "c", throws: "31", written: 0 });
  vi.stubGlobal("localStorage", { getItem: () => notes });
  witness(viewWith({ id: "left", dice: ended }), []);
  vi.unstubAllGlobals();
  expect(testimony("left")).toMatchObject({ throws: "31" });
  expect(testimony("left")?.sawEnd).toBeUndefined();
});

test("online, this browser's randomness is shown only once both have pledged", async () => {
  const owed = (white: Share["pledge"], black: Share["pledge"]) => {
    const shares = [white, black].map((pledge) => ({ pledge, entropy: null }));
    const dice = { commitment: "c", shares, seed: null };
    const view = viewWith({
      id: "online",
      mode: "online",
      status: "seeding",
      you: ["black"],
      dice,
    });
    witness(view, []);
    return seeding(view);
  };
  const pledge = await owed("theirs", null);
  const secret = testimony("online")?.secret ?? "";
  expect(pledge).toEqual({ type: "pledge", digest: digest(secret) });
  const ours = digest(secret);
  expect(await owed(null, ours)).toBeNull();
  expect(await owed("theirs", "our other device's")).toBeNull();
  expect(testimony("online")?.pledges).toBeUndefined();
  expect(await owed("theirs", ours)).toEqual({ type: "contribute", entropy: secret });
  expect(testimony("online")?.pledges).toEqual(["theirs", ours]);
});
