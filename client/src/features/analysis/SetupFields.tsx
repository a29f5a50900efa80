import { COLORS, type Color, opponent } from "../../board";
import { couldBeCrawford, cubeIsAvailable, type Setup } from "../../domain/stage/setup";
import { standards } from "../../domain/standards";
import { Switch } from "../../ui";
import { DicePicker } from "./DicePicker";
import { t } from "./messages";
import { Select } from "./Select";

const CUBE_VALUES = [1, 2, 4, 8, 16, 32, 64];

const upTo = (count: number) => Array.from({ length: count }, (_, i) => i);

interface Props {
  setup: Setup;
  onChange: (changes: Partial<Setup>) => void;
}

/** Everything about a position but its checkers. */
export function SetupFields({ setup, onChange }: Props) {
  const { turn, cube, length, score } = setup;
  const noCube = setup.crawford || length === 1;
  const flag = (name: "doubled" | "crawford" | "jacoby" | "beavers", label: string) => (
    <Switch label={label} checked={setup[name]} onChange={(on) => onChange({ [name]: on })} />
  );
  return (
    <>
      <div class="setup-fields">
        <Select
          label={t("field.turn")}
          value={turn}
          options={COLORS}
          name={t}
          onChange={(turn) => onChange({ turn })}
        />
        <div class="field">
          {t("field.roll")}
          <DicePicker color={turn} dice={setup.dice} onChange={(dice) => onChange({ dice })} />
        </div>
        <Select
          label={t("field.cube")}
          value={cube.value}
          options={CUBE_VALUES}
          disabled={noCube}
          onChange={(value) =>
            onChange({ cube: { value, owner: value > 1 ? (cube.owner ?? turn) : null } })
          }
        />
        <Select<Color | null>
          label={t("field.owner")}
          value={cube.owner}
          options={[null, ...COLORS]}
          name={(owner) => t(owner ?? "centred")}
          disabled={noCube}
          onChange={(owner) =>
            onChange({ cube: { owner, value: owner ? Math.max(cube.value, 2) : 1 } })
          }
        />
        <Select
          label={t("field.length")}
          value={length}
          options={upTo(standards().longest_match + 1).map((n) => n || null)}
          name={(n) => (n ? String(n) : t("unlimited"))}
          onChange={(length) => onChange({ length })}
        />
        {length && (
          <div class="setup-fields">
            {COLORS.map((color) => (
              <Select
                key={color}
                label={t(color)}
                value={score[color]}
                options={upTo(Math.min(length, standards().longest_match))}
                onChange={(points) => onChange({ score: { ...score, [color]: points } })}
              />
            ))}
          </div>
        )}
      </div>
      {!setup.dice &&
        cubeIsAvailable(setup) &&
        flag("doubled", t("field.doubled", { doubler: t(turn), taker: t(opponent(turn)) }))}
      {couldBeCrawford(setup) && flag("crawford", t("crawford"))}
      {!length && flag("jacoby", t("jacoby"))}
      {!length && flag("beavers", t("beavers"))}
    </>
  );
}
