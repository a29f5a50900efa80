import { useState } from "preact/hooks";
import { recordedName } from "../../domain/match/recorded";
import { standards } from "../../domain/standards";
import { formatNumber } from "../../lib/i18n";
import { Button, Problem } from "../../ui";
import type { Coverage } from "../../wire/types";
import { isBadAddress, type Query } from "./criteria";
import { t } from "./messages";
import { CUBE_ERRORS, PLANS } from "./words";

const AWAYS = Array.from({ length: 25 }, (_, i) => i + 1);
const CUBES = [1, 2, 4, 8, 16, 32, 64];
const ROLLS = [1, 2, 3, 4, 5, 6].flatMap((high) => AWAYS.slice(0, high).map((low) => [high, low]));
const ALWAYS_SHOWN = ["kind", "least_loss", "most_loss", "away", "opponent_away", "page"];

type Option = readonly [label: string, sets: Query];

interface Props {
  query: Query;
  onChange: (changes: Query) => void;
}

/** Each option sets some of the query's fields, and clears those that the others set. */
function Select(props: Props & { label: string; any?: string; options: readonly Option[] }) {
  const { query, onChange, label, any = t("any") } = props;
  const fields = [...new Set(props.options.flatMap(([, sets]) => Object.keys(sets)))];
  const options: Option[] = [[any, {}], ...props.options];
  const cleared = Object.fromEntries(fields.map((field) => [field, ""]));
  const chosen = options.findIndex(([, sets]) =>
    fields.every((f) => (query[f] || undefined) === sets[f]),
  );
  return (
    <label class="field">
      {label}
      <select
        value={chosen}
        onChange={(e) => onChange({ ...cleared, ...options[+e.currentTarget.value]?.[1] })}
      >
        {chosen < 0 && <option value={-1}>{fields.map((field) => query[field]).join(" ")}</option>}
        {options.map(([text], index) => (
          <option key={index} value={index}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

/** The opponent and the days, which choose among matches. */
export function PeriodFilters({ coverage, ...props }: Props & { coverage?: Coverage }) {
  const { query, onChange } = props;
  const opponents = (coverage?.opponents ?? []).filter(([name]) => name);
  return (
    <>
      <Select
        {...props}
        label={t("filter.opponent")}
        options={opponents.map(([opponent, count]) => [
          `${recordedName(opponent)} (${count})`,
          { opponent },
        ])}
      />
      {(["since", "until"] as const).map((end) => (
        <label key={end} class="field">
          {t(`filter.${end}`)}
          <input
            type="date"
            max="9999-12-31"
            value={query[end] ?? ""}
            onChange={(event) => onChange({ [end]: event.currentTarget.value })}
          />
        </label>
      ))}
    </>
  );
}

/** The server's words for a refused filter are a programmer's, and trying again would not help. */
export function FiltersProblem(props: { error: Error; path: string; onRetry: () => void }) {
  if (!isBadAddress(props.error)) return <Problem error={props.error} onRetry={props.onRetry} />;
  return (
    <div class="notice bad" role="alert">
      <span>{t("filter.bad")}</span>
      <Button href={props.path}>{t("filter.clear")}</Button>
    </div>
  );
}

function losses(): Option[] {
  const { error, blunder } = standards().thresholds;
  const words = (loss: number) => ({ loss: formatNumber(loss, { minimumFractionDigits: 3 }) });
  const atLeast = [0.001, error, 2 * error, blunder, 2 * blunder].map(
    (loss): Option => [t("loss.least", words(loss)), { least_loss: String(loss) }],
  );
  const errors = { least_loss: String(error), most_loss: (blunder - 0.001).toFixed(3) };
  return [...atLeast, [t("loss.errors"), errors], [t("loss.none"), { most_loss: "0" }]];
}

export function Filters({ coverage, ...props }: Props & { coverage?: Coverage }) {
  const [isOpen, setOpen] = useState(() =>
    Object.keys(props.query).some((field) => !ALWAYS_SHOWN.includes(field)),
  );
  const needs = (field: string) =>
    AWAYS.map((count): Option => [t("away", { count }), { [field]: String(count) }]);
  const isMine = props.query.whose !== "others";
  return (
    <search class="card stack study-search">
      <div class="study-filters">
        <Select
          {...props}
          label={t("filter.kind")}
          options={(["play", "cube", ...CUBE_ERRORS] as const).map((kind) => [
            t(`topic.${kind}`),
            { kind },
          ])}
        />
        <Select {...props} label={t("filter.loss")} options={losses()} />
        <Select
          {...props}
          label={t(isMine ? "filter.away" : "filter.away.others")}
          options={needs("away")}
        />
        <Select {...props} label={t("filter.opponentAway")} options={needs("opponent_away")} />
      </div>
      <details open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>{t("filter.more")}</summary>
        <div class="study-filters">
          <Select
            {...props}
            label={t("filter.stakes")}
            options={[
              [t("stakes.match"), { money: "false" }],
              [t("stakes.money"), { money: "true" }],
              [t("stakes.crawford"), { crawford: "true" }],
              [t("stakes.notCrawford"), { crawford: "false" }],
            ]}
          />
          <Select
            {...props}
            label={t("filter.cube")}
            options={CUBES.map((cube) => [formatNumber(cube), { cube: String(cube) }])}
          />
          <Select
            {...props}
            label={t("filter.owner")}
            options={(["nobody", "decider", "opponent"] as const).map((cube_owner) => [
              t(`owner.${cube_owner}`),
              { cube_owner },
            ])}
          />
          <Select
            {...props}
            label={t("filter.plan")}
            options={PLANS.map((plan) => [t(`plan.${plan}`), { plan }])}
          />
          <Select
            {...props}
            label={t("filter.race")}
            options={[
              [t("race.yes"), { race: "true" }],
              [t("race.no"), { race: "false" }],
            ]}
          />
          <Select
            {...props}
            label={t("filter.dice")}
            options={[
              [t("dice.doubles"), { dice: "doubles" }],
              ...ROLLS.map((roll): Option => [roll.join("-"), { dice: roll.join("") }]),
            ]}
          />
          <PeriodFilters {...props} coverage={coverage} />
          <Select
            {...props}
            label={t("filter.whose")}
            any={t("whose.mine")}
            options={[[t("whose.others"), { whose: "others" }]]}
          />
          <Select
            {...props}
            label={t("filter.order")}
            any={t("order.loss")}
            options={[[t("order.date"), { order: "date" }]]}
          />
        </div>
      </details>
    </search>
  );
}
