import { X } from "lucide-preact";
import { useState } from "preact/hooks";
import { COLORS, opponent } from "../../board";
import { whyEnded } from "../../domain/match/ending";
import type { PlayContext } from "../../domain/match/extension";
import { playerName } from "../../domain/match/names";
import { outcomeTitle } from "../../domain/match/words";
import { Button } from "../../ui";
import type { GameResult, MatchView } from "../../wire/types";
import { t } from "./messages";
import { Slots } from "./Slots";

function reason(view: MatchView): string | null {
  if (view.result && view.result.ending !== "played") return whyEnded(view);
  if (!view.game.result) return null;
  const { ending, kind, winner } = view.game.result;
  const name = playerName(view, opponent(winner));
  return ending === "borne_off" ? t(`ending.${kind}`) : t(`ending.${ending}`, { name });
}

/** How the points came about: the kind of win, times the cube. */
function Sum({ view, result }: { view: MatchView; result: GameResult }) {
  const { rules, length } = view.game;
  const { kind, multiplier, cube, points } = result;
  const discounted = multiplier < { single: 1, gammon: 2, backgammon: 3 }[kind];
  const why = !rules.gammons || length === 1 ? "oneWin" : multiplier === 1 ? "jacoby" : "double";
  const term = (value: number, label: string) => (
    <span>
      <b>{value}</b> <small>{label}</small>
    </span>
  );
  return (
    <>
      {length !== 1 && (
        <p class="play-sum">
          {term(multiplier, t(`kind.${kind}`))}
          {rules.cube && <> × {term(cube, t("cube"))}</>} ={" "}
          {term(points, t("points", { count: points }))}
        </p>
      )}
      {(discounted || (length === 1 && kind !== "single")) && <small>{t(`counts.${why}`)}</small>}
    </>
  );
}

/** The card that ends a game or a match. */
export function Outcome({ context }: { context: PlayContext }) {
  const { view } = context;
  const [hidden, setHidden] = useState(false);
  const { length, crawford, rules } = view.game;
  const result = view.result && view.result.ending !== "played" ? null : view.game.result;
  const crawfordNext =
    !view.result &&
    rules.crawford &&
    crawford === "before" &&
    length &&
    COLORS.some((side) => view.score[side] === length - 1);

  if (hidden) return <Button onClick={() => setHidden(false)}>{t("outcome.show")}</Button>;
  return (
    <section class="card stack play-outcome" aria-label={t("outcome")}>
      <Button kind="quiet" icon={X} label={t("outcome.hide")} onClick={() => setHidden(true)} />
      {result && (
        <span class={`badge ${result.kind === "single" ? "" : "warn"}`}>
          {t(`win.${result.kind}`)}
        </span>
      )}
      <h2>{outcomeTitle(view)}</h2>
      <p class="muted">{reason(view)}</p>
      {result && <Sum view={view} result={result} />}
      {length !== 1 && (
        <p class="play-standing">
          <bdi>{playerName(view, "white")}</bdi>
          <b>
            {view.score.white} – {view.score.black}
          </b>
          <bdi>{playerName(view, "black")}</bdi>
        </p>
      )}
      {crawfordNext && <small>{t("crawford.next")}</small>}
      <div class="row">
        {view.rematch && <Button href={`/match/${view.rematch}`}>{t("rematch.open")}</Button>}
        <Slots name="Ending" given={context} />
      </div>
    </section>
  );
}
