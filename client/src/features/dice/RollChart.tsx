import { DieIcon } from "../../board";
import { formatNumber, formatPercent } from "../../lib/i18n";
import type { RollCount } from "../../wire/types";
import { t } from "./messages";
import { average, chance, doubles, pips, type Thrower, total } from "./statistics";

// With fewer rolls, the bell curve behind the usual range is a poor guide.
const ROLLS_FOR_A_RANGE = 15;

const twoDecimals = (value: number) =>
  formatNumber(value, { minimumFractionDigits: 2, maximumFractionDigits: 2 });

const MEASURES = [
  { name: "doubles", measure: doubles, format: (value: number) => formatPercent(value) },
  { name: "pips", measure: pips, format: twoDecimals },
] as const;

interface Props {
  rolls: readonly RollCount[];
  throwers: readonly Thrower[];
}

function Averages({ rolls, throwers }: Props) {
  return (
    <table class="dice-averages">
      <thead>
        <tr>
          <td />
          {throwers.map((thrower) => (
            <th key={thrower} scope="col">
              {t(thrower)}
              <small>{t("rolls", { count: total(rolls, thrower) })}</small>
            </th>
          ))}
          <th scope="col">{t("expected")}</th>
        </tr>
      </thead>
      <tbody>
        {MEASURES.map(({ name, measure, format }) => (
          <tr key={name}>
            <th scope="row">{t(name)}</th>
            {throwers.map((thrower) => {
              const { value, low, high } = average(rolls, thrower, measure);
              return (
                <td key={thrower}>
                  <strong>{format(value)}</strong>
                  {total(rolls, thrower) >= ROLLS_FOR_A_RANGE && (
                    <small>{t("usual", { low: format(low), high: format(high) })}</small>
                  )}
                </td>
              );
            })}
            <td>{format(average(rolls, "yours", measure).expected)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Bars({ rolls, throwers }: Props) {
  const share = (roll: RollCount, thrower: Thrower) => roll[thrower] / total(rolls, thrower);
  const scale = Math.max(0.08, ...throwers.flatMap((who) => rolls.map((roll) => share(roll, who))));
  const across = (value: number) => `${(100 * value) / scale}%`;
  const doublesFirst = rolls.toSorted((a, b) => doubles(b.dice) - doubles(a.dice));
  return (
    <ul class="dice-bars">
      {doublesFirst.map((roll) => (
        <li key={String(roll.dice)}>
          <span class="dice-pair">
            <DieIcon value={roll.dice[0]} color="white" />
            <DieIcon value={roll.dice[1]} color="white" />
          </span>
          <span class="dice-track" aria-hidden>
            {throwers.map((who) => (
              <span
                key={who}
                class={`dice-bar ${who}`}
                style={{ width: across(share(roll, who)) }}
              />
            ))}
            <span class="dice-expected" style={{ left: across(chance(roll.dice)) }} />
          </span>
          <span class="dice-counts">
            {throwers.map((who) => (
              <span key={who}>
                <span class="visually-hidden">{t(who)} </span>
                {formatNumber(roll[who])}
              </span>
            ))}
          </span>
        </li>
      ))}
    </ul>
  );
}

export function RollChart({ rolls }: { rolls: readonly RollCount[] }) {
  const throwers = (["yours", "opponents"] as const).filter((who) => total(rolls, who) > 0);
  if (!throwers.length) return <p class="muted">{t("chart.empty")}</p>;
  return (
    <>
      <Averages rolls={rolls} throwers={throwers} />
      <p class="dice-legend" aria-hidden>
        {throwers.map((who) => (
          <span key={who}>
            <span class={`dice-bar ${who}`} />
            {t(who)}
          </span>
        ))}
        <span>
          <span class="dice-expected" />
          {t("expected")}
        </span>
      </p>
      <Bars rolls={rolls} throwers={throwers} />
      <small>{t("chart.note")}</small>
    </>
  );
}
