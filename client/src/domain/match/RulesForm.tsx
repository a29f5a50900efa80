import { useRef } from "preact/hooks";
import { Choice, Switch } from "../../ui";
import type { Preset, RuleSet } from "../../wire/types";
import { standards } from "../standards";
import { t } from "./messages";
import { lengthName } from "./names";
import { consistent, presetOf, switched, type Terms, termsOf } from "./presets";
import "./rules.css";

const SWITCHES = [
  "cube",
  "gammons",
  "backgammons",
  "crawford",
  "jacoby",
  "beavers",
  "raccoons",
  "nackgammon",
] as const;
const USUAL_LENGTHS = [1, 3, 5, 7];

interface Props {
  value: Terms;
  onChange: (terms: Terms) => void;
  /** Offers no unlimited session. */
  needsLength?: boolean;
}

/** The form behind one line, which names the length. */
export function FoldedRules(props: Props) {
  return (
    <details class="rules-folded">
      <summary>
        {lengthName(props.value.length)} <span>{t("change")}</span>
      </summary>
      <div class="stack">
        <RulesForm {...props} />
      </div>
    </details>
  );
}

/** The presets, the match's length, and every rule switch. */
export function RulesForm({ value, onChange, needsLength }: Props) {
  const { length, rules } = value;
  const { presets, longest_match } = standards();
  const offered = presets.filter(({ length }) => length !== null || !needsLength);
  const preset = presetOf(value);
  const changed = (change: Partial<RuleSet>) =>
    consistent({ length, rules: { ...rules, ...change } });
  const applies = (name: (typeof SWITCHES)[number]) =>
    name === "backgammons" ? rules.gammons : changed({ [name]: true }).rules[name];
  const wishes = useRef<RuleSet>(undefined);
  const setRule = (change: Partial<RuleSet>) => {
    const { terms, wished } = switched(value, change, wishes.current);
    wishes.current = wished;
    onChange(terms);
  };
  const setPreset = (name: Preset) => {
    wishes.current = undefined;
    onChange(termsOf(name));
  };
  const setLength = (length: number) => onChange({ length, rules });

  return (
    <>
      <Choice
        label={t("preset")}
        options={offered.map(({ name: value }) => ({
          value,
          label: t(`preset.${value}`),
          hint: t(`preset.${value}.hint`),
        }))}
        value={preset}
        onChange={setPreset}
      />
      {length !== null && preset !== "single" && (
        <div class="rules-length">
          <Choice
            label={t("length")}
            options={USUAL_LENGTHS.map((value) => ({ value, label: value }))}
            value={length}
            onChange={setLength}
          />
          <select
            aria-label={t("length.any", { longest: longest_match })}
            value={length}
            onChange={(event) => setLength(Number(event.currentTarget.value))}
          >
            {Array.from({ length: longest_match }, (_, i) => (
              <option key={i} value={i + 1}>
                {i + 1}
              </option>
            ))}
          </select>
        </div>
      )}
      {length === 1 && (rules.cube || rules.gammons) && <small>{t("length.one")}</small>}
      <details class="rules-switches">
        <summary>{t("switches")}</summary>
        <div class="stack">
          {SWITCHES.map((name) => (
            <Switch
              key={name}
              label={t(`rule.${name}`)}
              hint={t(`rule.${name}.hint`)}
              checked={rules[name] && applies(name)}
              disabled={!applies(name)}
              onChange={(on) => setRule({ [name]: on })}
            />
          ))}
          <Switch
            label={t("rule.automatic")}
            hint={t("rule.automatic.hint")}
            checked={rules.automatic_doubles > 0}
            disabled={!changed({ automatic_doubles: 1 }).rules.automatic_doubles}
            onChange={(on) => setRule({ automatic_doubles: Number(on) })}
          />
          {rules.automatic_doubles > 0 && (
            <Choice
              label={t("rule.automatic.limit")}
              options={[1, 2, 3, 4].map((value) => ({ value, label: value }))}
              value={rules.automatic_doubles}
              onChange={(limit) => setRule({ automatic_doubles: limit })}
            />
          )}
        </div>
      </details>
    </>
  );
}
