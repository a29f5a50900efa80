import { useState } from "preact/hooks";
import { opponent } from "../../../board";
import { standards } from "../../../domain/standards";
import { formatPercent } from "../../../lib/i18n";
import { useLoad } from "../../../lib/useLoad";
import { Dialog, Problem, Spinner } from "../../../ui";
import { api } from "../../../wire/api";
import type {
  BoardFigures,
  DoublingWindow,
  GameView,
  PositionView,
  SideFigures,
} from "../../../wire/types";
import { Figures } from "./Figures";
import { t } from "./messages";
import { decimals } from "./units";
import { depthOf } from "./words";

interface Props {
  position: PositionView;
  figures: BoardFigures;
  onClose: () => void;
}

export function TakePoints({ position: { game }, figures, onClose }: Props) {
  const [showsTable, setShowsTable] = useState(false);
  const { sides, take_point } = figures;
  const cube = game.cube.value;
  const doubled = sides.flatMap((side) => side.doubled_gammon_value ?? []);
  const values = (cube: number, values: number[]): [string, ...string[]] => [
    t("cube.at", { cube }),
    ...values.map((value) => decimals(value, 2)),
  ];
  return (
    <Dialog title={t("cube.title")} wide onClose={onClose}>
      {sides.map((side, place) => (
        <Doubling key={side.color} side={side} cube={cube} judged={place ? null : take_point} />
      ))}
      <small>{t("cube.about")}</small>
      <section>
        <h3>{t("gammon.title")}</h3>
        <Figures
          columns={sides.map((side) => t(side.color))}
          rows={[
            values(
              cube,
              sides.map((side) => side.gammon_value),
            ),
            ...(doubled.length ? [values(2 * cube, doubled)] : []),
          ]}
        />
      </section>
      <small>{t("gammon.about")}</small>
      <details onToggle={(event) => setShowsTable(event.currentTarget.open)}>
        <summary>{t("met.title")}</summary>
        {showsTable && <MatchEquities game={game} />}
      </details>
    </Dialog>
  );
}

function Doubling(props: { side: SideFigures; cube: number; judged: number | null }) {
  const { color, window, gammonish_window } = props.side;
  if (!window || !gammonish_window) return <p>{t("cube.none", { color: t(color) })}</p>;
  const [doubler, taker] = [t(color), t(opponent(color))];
  const row = (name: string, figure: (each: DoublingWindow) => string): [string, ...string[]] => [
    name,
    ...[window, gammonish_window].map(figure),
  ];
  const span = (from: number, takePoint: number) =>
    from > 1 - takePoint
      ? t("cube.closed")
      : `${formatPercent(from)} – ${formatPercent(1 - takePoint)}`;
  return (
    <section>
      <h3>{t("cube.doubles", { doubler, cube: 2 * props.cube })}</h3>
      <Figures
        columns={[t("cube.gammonless"), t("cube.gammonish")]}
        rows={[
          row(t("cube.dead", { taker }), (each) => formatPercent(each.dead_take_point)),
          row(t("cube.live", { taker }), (each) => formatPercent(each.live_take_point)),
          row(t("cube.window"), (each) => span(each.doubling_point, each.dead_take_point)),
          row(t("cube.tooGood"), ({ too_good_point: point }) =>
            point === null ? "–" : formatPercent(point),
          ),
        ]}
      />
      {props.judged !== null && (
        <p>{t("cube.judged", { taker, point: formatPercent(props.judged), depth: depthOf(2) })}</p>
      )}
    </section>
  );
}

function MatchEquities({ game }: { game: GameView }) {
  const length = Math.min(Math.max(game.length ?? 0, 9), standards().longest_match);
  const query = { length };
  const table = useLoad(() => api.get("/api/analysis/match-equities", { params: { query } }), []);
  if (table.error) return <Problem error={table.error} onRetry={table.reload} />;
  if (!table.data) return <Spinner />;
  const { chances, post_crawford } = table.data;
  const head = (index: number) => (index ? index + 1 : t("need.crawford"));
  const turn = game.turn ?? "white";
  const [own, other] = [turn, opponent(turn)].map((side) => (game.length ?? 0) - game.score[side]);
  const isAfter = game.crawford === "after";
  const cell = (chance: number, isOwn: boolean, key?: number) => (
    <td key={key} class={isOwn ? "own" : ""}>
      {decimals(100 * chance, 1)}
    </td>
  );
  return (
    <>
      <section class="score-scroll" tabindex={0} aria-label={t("met.title")}>
        <table class="score-grid met">
          <thead>
            <tr>
              <td />
              <th scope="col">{t("need.after")}</th>
              {chances.map((_, column) => (
                <th key={column} scope="col">
                  {head(column)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            <tr>
              <th scope="row">{t("need.after")}</th>
              {cell(0.5, own === 1 && other === 1)}
              {post_crawford.map((chance, i) =>
                i ? cell(1 - chance, isAfter && own === 1 && other === i + 1, i) : <td key={i} />,
              )}
            </tr>
            {chances.map((row, r) => (
              <tr key={r}>
                <th scope="row">{head(r)}</th>
                {r ? cell(post_crawford[r] ?? 0, isAfter && own === r + 1 && other === 1) : <td />}
                {row.map((chance, c) =>
                  r || c ? cell(chance, !isAfter && own === r + 1 && other === c + 1, c) : <td />,
                )}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      <small>{t("met.about")}</small>
    </>
  );
}
