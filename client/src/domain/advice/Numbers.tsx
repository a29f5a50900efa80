import { formatEquity, formatPercent } from "../../lib/i18n";
import { type Advice, type Candidate, type CubeAnswer, isRough, type PlayAnswer } from "./advice";
import { t } from "./messages";
import "./advice.css";

interface NumbersProps {
  advice: Advice;
  /** The notation of the play that the board shows. */
  selected?: string;
  /** Makes each play a button. */
  onSelect?: (candidate: Candidate) => void;
}

/** The candidate plays or the cube's equities, with the chances behind them. */
export function Numbers({ advice, ...choosing }: NumbersProps) {
  return advice.type === "play" ? (
    <Plays advice={advice} {...choosing} />
  ) : (
    <Cube advice={advice} />
  );
}

function Plays({ advice, selected, onSelect }: NumbersProps & { advice: PlayAnswer }) {
  return (
    <table class="numbers">
      {advice.candidates.some((each) => isRough(each, advice)) && <caption>≈ {t("rough")}</caption>}
      <thead>
        <tr>
          <th scope="col">{t("column.play")}</th>
          <th scope="col">{t("column.win")}</th>
          <th scope="col">
            {t("column.gammons")} <small>{t("column.gammons.hint")}</small>
          </th>
          <th scope="col">{t("column.equity")}</th>
        </tr>
      </thead>
      <tbody>
        {advice.candidates.map((candidate, rank) => {
          const { name: notation, chances } = candidate;
          return (
            <tr key={notation} class={notation === selected ? "chosen" : ""}>
              <th scope="row">
                {onSelect ? (
                  <button
                    type="button"
                    aria-pressed={notation === selected}
                    onClick={() => onSelect(candidate)}
                  >
                    {notation || t("best.none")}
                  </button>
                ) : (
                  notation || t("best.none")
                )}
                {notation === advice.played?.name && <small> {t("yours")}</small>}
              </th>
              <td>{formatPercent(chances.win)}</td>
              <td>
                {formatPercent(chances.win_gammon, 0)}/{formatPercent(chances.lose_gammon, 0)}
              </td>
              <td>
                {isRough(candidate, advice) && "≈"}
                {rank ? `(${formatEquity(-candidate.loss)})` : formatEquity(candidate.equity)}
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

function Cube({ advice }: { advice: CubeAnswer }) {
  const answered = advice.action === "double_take" || advice.action === "no_double";
  const doubles = advice.answering || advice.choice === "double";
  const choices = [
    { name: t("row.noDouble"), equity: advice.no_double, best: !doubles },
    { name: t("row.doubleTake"), equity: advice.double_take, best: doubles && answered },
    { name: t("row.doublePass"), equity: advice.double_pass, best: doubles && !answered },
  ].filter((_, row) => (advice.answering ? row > 0 : advice.available || row === 0));
  const chances = [
    { name: t("column.win"), chance: advice.chances.win },
    { name: t("column.winGammon"), chance: advice.chances.win_gammon },
    { name: t("column.loseGammon"), chance: advice.chances.lose_gammon },
  ];
  return (
    <div class="cube-numbers">
      <table class="numbers">
        <thead>
          <tr>
            <th scope="col">{t("column.choice")}</th>
            <th scope="col">{t("column.equity")}</th>
          </tr>
        </thead>
        <tbody>
          {choices.map(({ name, equity, best }) => (
            <tr key={name} class={best ? "chosen" : ""}>
              <th scope="row">
                {name} {best && <small>{t("row.best")}</small>}
              </th>
              <td>{formatEquity(equity)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <dl>
        {chances.map(({ name, chance }) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{formatPercent(chance)}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
