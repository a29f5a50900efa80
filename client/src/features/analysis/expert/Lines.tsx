import { formatNumber, formatPercent } from "../../../lib/i18n";
import type { Line, MatchScale, Side, Verdict } from "../../../wire/types";
import { t } from "./messages";
import { rightLine } from "./standing";
import { decimals, unitsOf } from "./units";
import { depthOf, nameOf } from "./words";

interface Props {
  verdict: Verdict;
  scale: MatchScale | null;
  color: Side;
}

interface PlaysProps extends Props {
  selected?: Line;
  onSelect: (line: Line) => void;
  ticked: string[];
  mayTick: boolean;
  onTick: (ticked: string[]) => void;
}

export function Plays({ verdict, scale, color, selected, ticked, ...props }: PlaysProps) {
  const units = unitsOf(scale);
  const best = verdict.lines[0]?.equity ?? 0;
  const unjudged = ticked.filter((name) => !verdict.lines.some((line) => line.name === name));
  const tick = (name: string) => (
    <input
      type="checkbox"
      aria-label={t("tick", { play: nameOf(name) })}
      checked={ticked.includes(name)}
      disabled={!props.mayTick && !ticked.includes(name)}
      onChange={({ currentTarget: { checked } }) =>
        props.onTick(checked ? [...ticked, name] : ticked.filter((each) => each !== name))
      }
    />
  );
  return (
    <table class="numbers lines">
      <Head first={t("column.play")} unit={units.name} color={color} />
      <tbody>
        {unjudged.map((name) => (
          <tr key={name}>
            <th scope="row">
              {tick(name)}
              {nameOf(name)}
              <small>{t("unjudged")}</small>
            </th>
            <td />
          </tr>
        ))}
        {verdict.lines.map((line, rank) => (
          <tr key={line.name} class={line === selected ? "chosen" : ""}>
            <th scope="row">
              {tick(line.name)}
              <button
                type="button"
                aria-pressed={line === selected}
                onClick={() => props.onSelect(line)}
              >
                {nameOf(line.name)}
              </button>
              <small>{chancesOf(line)}</small>
            </th>
            <Worth line={line} scale={scale} behind={rank ? best - line.equity : undefined} />
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Cube({ verdict, scale, color, isDoubled }: Props & { isDoubled: boolean }) {
  const { lines, beaver } = verdict;
  const right = rightLine(verdict, isDoubled);
  return (
    <table class="numbers lines">
      <Head first={t("column.choice")} unit={unitsOf(scale).name} color={color} />
      <tbody>
        {lines.map((line, row) => (
          <tr key={line.name} class={line.name === right ? "chosen" : ""}>
            <th scope="row">
              {nameOf(line.name, beaver)}
              {row === 0 && <small>{chancesOf(line)}</small>}
            </th>
            <Worth line={line} scale={scale} />
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Head({ first, unit, color }: { first: string; unit: string; color: Side }) {
  return (
    <thead>
      <tr>
        <th scope="col">
          {first} <small>{t("column.chances")}</small>
        </th>
        <th scope="col">
          {unit} <small>{t(`for.${color}`)}</small>
        </th>
      </tr>
    </thead>
  );
}

function Worth({ line, scale, behind }: { line: Line; scale: Props["scale"]; behind?: number }) {
  const units = unitsOf(scale);
  const { games, standard_error: error } = line;
  let how = depthOf(line.plies, line.judge);
  if (games) how = t("games", { error: units.size(error ?? 0), games: formatNumber(games) });
  return (
    <td>
      {units.worth(line.equity)}
      {behind !== undefined && <small>(-{units.size(behind)})</small>}
      <small>{line.name === "double_pass" ? t("byScore") : how}</small>
    </td>
  );
}

function chancesOf({ chances: [win, gammon, backgammon, lost, lostMore] }: Line): string {
  const side = (first: number, ...rest: number[]) =>
    [formatPercent(first), ...rest.map((chance) => decimals(100 * chance, 1))].join(" ");
  return `${side(win, gammon, backgammon)} – ${side(1 - win, lost, lostMore)}`;
}
