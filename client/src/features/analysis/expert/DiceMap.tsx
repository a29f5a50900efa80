import { useState } from "preact/hooks";
import { DieIcon } from "../../../board";
import { Dialog, Switch } from "../../../ui";
import type { MatchScale, PositionView, RollMap } from "../../../wire/types";
import { Select } from "../Select";
import { Unfinished, useAnswer } from "./examining";
import { t } from "./messages";
import { UnitChoice, unitsOf } from "./units";
import { DepthChoice, depthOf, nameOf } from "./words";

// A roll this far from the mean is drawn in the strongest colour.
const HOTTEST = 0.5;

interface Props {
  position: PositionView;
  plays: string[];
  scale: MatchScale | null;
  onClose: () => void;
}

const meanOf = ({ rolls }: RollMap) =>
  rolls.reduce((sum, { roll, equity }) => sum + equity * (roll[0] === roll[1] ? 1 : 2), 0) / 36;

export function DiceMap({ position: { game, xgid }, plays, scale, onClose }: Props) {
  const [compared, setCompared] = useState(plays.slice(0, 2));
  const [plies, setPlies] = useState(1);
  const [isSorted, setSorted] = useState(false);
  const following = useAnswer(xgid, { type: "dice", plays: compared, plies });
  const found = following.data?.found.maps ?? [];
  const maps = found.filter((map) => map.rolls.length);
  const [first, second] = maps;
  const units = unitsOf(scale);

  const lead = (row: number) =>
    (first?.rolls[row]?.equity ?? 0) - (second?.rolls[row]?.equity ?? 0);
  const rows = [...(first?.rolls.entries() ?? [])];
  if (isSorted) rows.sort(([a], [b]) => lead(b) - lead(a));
  const middle = first ? meanOf(first) : 0;
  const heat = (equity: number) => ({
    "--hue": equity > middle ? "var(--good)" : "var(--bad)",
    "--heat": `${30 * Math.min(Math.abs(equity - middle) / HOTTEST, 1)}%`,
  });
  const difference = (gap: number) => `${gap < 0 ? "-" : "+"}${units.size(gap)}`;

  return (
    <Dialog title={t("dice.title")} wide onClose={onClose}>
      <Unfinished following={following}>{t("dice.running")}</Unfinished>
      {plays.length > 2 && (
        <div class="setup-fields">
          {compared.map((play, place) => (
            <Select
              key={place}
              label={t(place ? "dice.second" : "dice.first")}
              value={play}
              options={plays.filter((each) => each !== compared[1 - place])}
              onChange={(other) =>
                setCompared(compared.map((each) => (each === play ? other : each)))
              }
            />
          ))}
        </div>
      )}
      {first && (
        <table class="dice-map">
          <caption>
            {t(`dice.rolls.${first.roller}`)} {units.name}, {t(`for.${game.turn ?? "white"}`)};{" "}
            {depthOf(plies)}.
          </caption>
          <thead>
            <tr>
              <th scope="col">{t("dice.roll")}</th>
              {maps.map(({ name }) => (
                <th key={name} scope="col">
                  {nameOf(name)}
                </th>
              ))}
              {second && <th scope="col">{t("dice.difference")}</th>}
            </tr>
          </thead>
          <tbody>
            <tr class="mean">
              <th scope="row">{t("dice.mean")}</th>
              {maps.map((map) => (
                <td key={map.name}>{units.worth(meanOf(map))}</td>
              ))}
              {second && <td>{difference(meanOf(first) - meanOf(second))}</td>}
            </tr>
            {rows.map(([row, { roll }]) => (
              <tr key={row}>
                <th scope="row" aria-label={roll.join("-")}>
                  {roll.map((value, die) => (
                    <DieIcon key={die} value={value} color={first.roller} />
                  ))}
                </th>
                {maps.map(({ name, rolls: { [row]: cell } }) => (
                  <td key={name} class="heat" style={cell && heat(cell.equity)}>
                    <b>{cell && units.worth(cell.equity)}</b>{" "}
                    <span>{cell && nameOf(cell.play)}</span>
                  </td>
                ))}
                {second && <td>{difference(lead(row))}</td>}
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {found.map(({ name, rolls, doubles_first }) => {
        const note = doubles_first ? "dice.doubles" : !rolls.length && "dice.ends";
        return note && <p key={name}>{t(note, { play: nameOf(name) })}</p>;
      })}
      <small>
        {t(game.dice ? "dice.about" : "dice.about.cube", { depth: depthOf(plies + 1) })}
      </small>
      {second && <Switch label={t("dice.sort")} checked={isSorted} onChange={setSorted} />}
      {scale && <UnitChoice />}
      <DepthChoice most={2} value={plies} onChange={setPlies} />
    </Dialog>
  );
}
