import { expect, test, vi } from "vitest";
import { rulesWith } from "../../wire/examples";
import type { RuleSet } from "../../wire/types";
import { consistent, presetOf, switched, type Terms } from "./presets";

vi.mock("../standards", () => ({ standards: () => ({ presets: [{ name: "match", length: 5 }] }) }));

const EVERYTHING = {
  crawford: true,
  jacoby: true,
  beavers: true,
  raccoons: true,
  automatic_doubles: 2,
};
const MONEY = { jacoby: false, beavers: false, raccoons: false, automatic_doubles: 0 };

test.each([
  [5, {}, MONEY],
  [5, { cube: false }, { ...MONEY, crawford: false }],
  [null, {}, { crawford: false }],
  [null, { cube: false }, { ...MONEY, crawford: false }],
  [null, { gammons: false }, { crawford: false, jacoby: false }],
  [null, { beavers: false }, { crawford: false, raccoons: false }],
])("to %s with %o, these go off: %o", (length, changed, off) => {
  const rules = rulesWith({ ...EVERYTHING, ...changed });
  expect(consistent({ length, rules })).toEqual({ length, rules: { ...rules, ...off } });
});

test.each([
  ["unlimited", null, {}],
  ["match", 1, { crawford: true }],
  ["nackgammon", 5, { crawford: true, nackgammon: true }],
  ["tavla", 5, { cube: false, nackgammon: true }],
  ["no_crawford", 5, {}],
  ["tavla", 1, { cube: false }],
  ["tavla", 5, { cube: false, gammons: false }],
  ["single", 1, { cube: false, gammons: false }],
])("%s covers a length of %s with %o", (preset, length, rules) => {
  expect(presetOf({ length, rules: rulesWith(rules) })).toBe(preset);
});

function after(start: Terms, ...changes: Partial<RuleSet>[]): Terms {
  let now: { terms: Terms; wished?: RuleSet } = { terms: start };
  for (const change of changes) now = switched(now.terms, change, now.wished);
  return now.terms;
}

test.each([
  [5, { crawford: true }],
  [5, { crawford: false }],
  [null, { ...EVERYTHING, crawford: false }],
])("to %s with %o, turning the cube off and on loses nothing", (length, rules) => {
  const start = { length, rules: rulesWith(rules) };
  expect(after(start, { cube: false }, { cube: true })).toEqual(start);
});

test("a single game with the cube turned on is a match with a cube", () => {
  const single = { length: 1, rules: rulesWith({ cube: false, gammons: false }) };
  expect(after(single, { cube: true })).toEqual({
    length: 5,
    rules: rulesWith({ crawford: true }),
  });
});
