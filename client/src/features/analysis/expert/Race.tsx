import { opponent } from "../../../board";
import { Dialog } from "../../../ui";
import type { PositionView, RaceFigures, RaceVerdict, Verdict } from "../../../wire/types";
import { Figures } from "./Figures";
import { t } from "./messages";
import { decimals } from "./units";
import { bestOf, depthOf } from "./words";

interface Props {
  position: PositionView;
  race: RaceFigures;
  onClose: () => void;
}

export function Race({ position: { game }, race, onClose }: Props) {
  const turn = game.turn ?? "white";
  const { pips, effective, keith, trice, for_money, at_score } = race;
  const less = (base: (side: number) => number) =>
    effective.map(({ count, exact }, side) =>
      exact ? decimals(count - base(side), 2) : `≈ ${decimals(count - base(side), 1)}`,
    );
  const engine = (verdict: Verdict) =>
    bestOf({ ...verdict, beaver: false }, { ...game, dice: null, phase: "roll" });
  const formula = ({ double, redouble, take }: RaceVerdict) => {
    if (game.cube.owner === opponent(turn)) return t("noCube");
    if (!(game.cube.owner ? redouble : double)) return t("action.no_double");
    return t(take ? "action.double_take" : "action.double_pass");
  };
  const depth = depthOf(2);
  return (
    <Dialog title={t("race.title")} onClose={onClose}>
      <Figures
        columns={[t(turn), t(opponent(turn))]}
        rows={[
          [t("race.pips"), ...pips],
          [t("race.effective"), ...less(() => 0)],
          [t("race.wastage"), ...less((side) => pips[side] ?? 0)],
          [t("race.keith"), keith.roller, keith.other],
          [t("race.lastTake"), "", trice.roller],
        ]}
      />
      <Figures
        columns={[t("race.verdict", { color: t(turn) })]}
        rows={[
          [t("race.keith"), formula(keith)],
          [t("race.trice"), formula(trice)],
          [t("race.money", { depth }), engine(for_money)],
          ...(at_score ? [[t("race.score", { depth }), engine(at_score)] as [string, string]] : []),
        ]}
      />
      <small>{t("race.about.effective")}</small>
      <small>{t("race.about.keith")}</small>
      <small>{t("race.about.trice")}</small>
    </Dialog>
  );
}
