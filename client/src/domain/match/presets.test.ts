import { expect, test } from "vitest";
import { rulesWith } from "../../wire/examples";
import { consistent, presetOf } from "./presets";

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
  ["no_crawford", 5, {}],
  ["tavla", 1, { cube: false }],
  ["tavla", 5, { cube: false, gammons: false }],
  ["single", 1, { cube: false, gammons: false }],
])("%s covers a length of %s with %o", (preset, length, rules) => {
  expect(presetOf({ length, rules: rulesWith(rules) })).toBe(preset);
});
