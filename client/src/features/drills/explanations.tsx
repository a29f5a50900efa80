import { COLORS } from "../../board";
import { formatNumber, formatPercent } from "../../lib/i18n";
import { settings } from "../../lib/settings";
import type { DrillAttempt, DrillSolution, DrillTakePoint, GameView } from "../../wire/types";
import { t } from "./messages";

export function outcome(game: GameView, attempt: DrillAttempt, solution: DrillSolution, best = "") {
  const { right, loss, take_point } = solution;
  const { pips, percent } = attempt;
  if (take_point) {
    const said = percent == null ? "" : t("said", { answer: formatPercent(percent / 100) });
    return `${t("outcome.takePoint", { point: formatPercent(take_point.dead) })} ${said}`;
  }
  if (!solution.advice) {
    const said = pips && !right ? t("said", { answer: pips.join(" – ") }) : "";
    return `${t("outcome.pips", game.pips)} ${said}`;
  }
  if (!loss || settings.plain.value) return t("outcome.best", { best });
  const lost = formatNumber(loss, { minimumFractionDigits: 3, maximumFractionDigits: 3 });
  return t(right ? "outcome.close" : "outcome.wrong", { best, loss: lost });
}

/** Each side's count, a quarter of the board at a time. */
export function PipSums({ game }: { game: GameView }) {
  return (
    <div class="drill-sums">
      {COLORS.map((color) => (
        <div key={color}>
          <strong>
            <span class={`chip ${color}`} /> {t(color)}: {game.pips[color]}
          </strong>
          {[1, 7, 13, 19, 25].map((low) => {
            const stacks = [...game.board[color].entries()]
              .slice(low, low + 6)
              .filter(([, n]) => n);
            const terms = stacks.map(([point, count]) => `${count}×${point}`);
            const sum = stacks.reduce((total, [point, count]) => total + point * count, 0);
            return sum > 0 && <p key={low}>{`${terms.join(" + ")} = ${sum}`}</p>;
          })}
        </div>
      ))}
      <small>{t("pips.how")}</small>
    </div>
  );
}

export function TakePointSum({ point }: { point: DrillTakePoint }) {
  const { passed, won, lost, dead, live } = point;
  const shares = { passed, won, lost, dead, live, risk: passed - lost, gain: won - passed };
  const values = Object.fromEntries(
    Object.entries(shares).map(([name, share]) => [name, formatPercent(share)]),
  );
  return (
    <div class="drill-sums">
      {point.redoubles && <p>{t("takePoint.redoubles")}</p>}
      <p>{t("takePoint.chances", values)}</p>
      <p>{t("takePoint.sum", values)}</p>
      {dead - live >= 0.001 && <p>{t("takePoint.live", values)}</p>}
    </div>
  );
}

/** What the formulas for the table would have said. They do not decide what is right. */
export function Formulas({ solution }: { solution: DrillSolution }) {
  return (["keith", "trice"] as const).map((name) => {
    const formula = solution[name];
    if (!formula) return null;
    const { roller, other, double, take } = formula;
    const verdict = t(!take ? "verdict.pass" : double ? "verdict.take" : "verdict.none");
    return <small key={name}>{t(`formula.${name}`, { roller, other, verdict })}</small>;
  });
}
