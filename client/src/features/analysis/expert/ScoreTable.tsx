import { useEffect, useRef, useState } from "preact/hooks";
import { opponent } from "../../../board";
import { addressOf } from "../../../domain/stage/setup";
import { standards } from "../../../domain/standards";
import { Button, Dialog } from "../../../ui";
import type { GameView, PositionView, ScoreCell } from "../../../wire/types";
import { Select } from "../Select";
import { Unfinished, useAnswer } from "./examining";
import { t } from "./messages";
import { cellFinder, gapOf, type Need, needsUpTo } from "./scores";
import { UnitChoice, unitsOf } from "./units";
import { answerTo, bestOf, depthOf, nameOf } from "./words";

const USUAL_LENGTH = 7;
const PLAY_TONES = ["good", "info", "warn", "bad"];
const CUBE_TONES = {
  no_double: "plain",
  double_take: "good",
  double_pass: "bad",
  too_good: "warn",
  take: "good",
  pass: "bad",
  beaver: "info",
};
const ARROWS: Record<string, [number, number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

export function ScoreTable({ position, onClose }: { position: PositionView; onClose: () => void }) {
  const { game, xgid } = position;
  const longest = standards().longest_match;
  const [length, setLength] = useState(
    game.length && game.length > 1 ? Math.min(game.length, longest) : USUAL_LENGTH,
  );
  const [plies, setPlies] = useState(2);
  const [picked, pick] = useState(xgid);
  const following = useAnswer(xgid, { type: "scores", length, plies });
  const cells = following.data?.found.cells ?? [];
  const [own] = cells;
  const chosen = cells.find((cell) => cell.position === picked) ?? own;

  const grid = useRef<HTMLTableElement>(null);
  useEffect(() => {
    const [box, cell] = [grid.current?.parentElement, grid.current?.querySelector(".own")];
    if (!box || !cell) return;
    const [outer, inner] = [box.getBoundingClientRect(), cell.getBoundingClientRect()];
    box.scrollBy(inner.x - outer.x - outer.width / 2, inner.y - outer.y - outer.height / 2);
  }, [own?.position]);

  const turn = game.turn ?? "white";
  const axes = t("scores.axes", { rows: t(turn), columns: t(opponent(turn)) });
  const isDoubled = game.phase === "doubled";
  const hasCrawford = cells.some((cell) => cell.crawford && (game.dice || cell === own));
  const needs = needsUpTo(length, hasCrawford);
  const find = cellFinder(cells);
  const plays = [...new Set(cells.map((cell) => cell.lines[0]?.name ?? ""))];
  // Tab stops at one cell of the grid, and the arrow keys lead on from there.
  const stop = chosen?.away && Math.max(...chosen.away) <= length ? chosen.away : [2, 2];

  const mark = ({ action, beaver, lines }: ScoreCell) => {
    if (game.dice) {
      const index = plays.indexOf(lines[0]?.name ?? "");
      return { sign: String.fromCharCode(65 + index), tone: PLAY_TONES[index] ?? "plain" };
    }
    if (!action) return { sign: "–", tone: "none" };
    const key = isDoubled ? answerTo(action, beaver) : action;
    return { sign: t(`sign.${key}`), tone: CUBE_TONES[key] };
  };
  const button = (cell: ScoreCell, label?: string) => {
    const { sign, tone } = mark(cell);
    const gap = gapOf(cell, plays[0] ?? "", isDoubled);
    const hasGap = game.dice ? cell.lines[0]?.name !== plays[0] : cell.action;
    const size = hasGap ? unitsOf(cell.scale).size(gap) : "";
    return (
      <button
        key={cell.position}
        type="button"
        class={`score-cell ${tone} ${cell === own ? "own" : ""}`}
        data-pace="free"
        tabindex={label || String(cell.away) === String(stop) ? 0 : -1}
        aria-pressed={cell === chosen}
        aria-label={`${scoreOf(cell, game)}: ${bestOf(cell, game)} ${size}`}
        onClick={() => pick(cell.position)}
      >
        {label && <span>{label}</span>}
        <b>{sign}</b>
        <small>{size}</small>
      </button>
    );
  };
  const head = ({ away, crawford }: Need) =>
    away > 1 ? away : t(crawford ? "need.crawford" : "need.after");
  const legend = new Map(cells.map((cell) => [mark(cell).sign, cell]));

  return (
    <Dialog title={t("scores.title")} wide onClose={onClose}>
      <Unfinished following={following}>{t("scores.running")}</Unfinished>
      <div class="score-money">
        {cells.filter((cell) => !cell.away).map((cell) => button(cell, scoreOf(cell, game)))}
      </div>
      <small>{axes}</small>
      <div class="score-scroll">
        <table ref={grid} class="score-grid" aria-label={axes} onKeyDown={followArrow}>
          <thead>
            <tr>
              <td />
              {needs.map((need) => (
                <th key={head(need)} scope="col">
                  {head(need)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {needs.map((row) => (
              <tr key={head(row)}>
                <th scope="row">{head(row)}</th>
                {needs.map((column) => {
                  const cell = find(row, column);
                  return <td key={head(column)}>{cell && button(cell)}</td>;
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p class="score-legend">
        {[...legend].map(([sign, cell]) => (
          <span key={sign}>
            <b class={`score-cell ${mark(cell).tone}`}>{sign}</b>{" "}
            {bestOf({ ...cell, beaver: cell.beaver && isDoubled }, game)}
          </span>
        ))}
      </p>
      {chosen && <Detail cell={chosen} game={game} isOwn={chosen === own} />}
      <small>
        {t(game.dice ? "scores.plays" : isDoubled ? "scores.answers" : "scores.cubes")}{" "}
        {t("scores.about", { depth: depthOf(plies) })}
      </small>
      <UnitChoice />
      <div class="setup-fields">
        <Select
          label={t("scores.length")}
          value={length}
          options={needsUpTo(longest, false).flatMap(({ away }) => (away > 1 ? [away] : []))}
          onChange={setLength}
        />
        <Select
          label={t("depth")}
          value={plies}
          options={[0, 1, 2, 3]}
          name={depthOf}
          onChange={setPlies}
        />
      </div>
    </Dialog>
  );
}

function Detail({ cell, game, isOwn }: { cell: ScoreCell; game: GameView; isOwn: boolean }) {
  const units = unitsOf(cell.scale);
  return (
    <section class="score-detail" aria-live="polite">
      <h3>
        {scoreOf(cell, game)}: {bestOf(cell, game)}
      </h3>
      <table class="numbers">
        <thead>
          <tr>
            <th scope="col">{t(game.dice ? "column.play" : "column.choice")}</th>
            <th scope="col">{t("depth")}</th>
            <th scope="col">
              {units.name} <small>{t(`for.${game.turn ?? "white"}`)}</small>
            </th>
          </tr>
        </thead>
        <tbody>
          {cell.lines.map(({ name, equity, plies }) => (
            <tr key={name}>
              <th scope="row">{nameOf(name, cell.beaver)}</th>
              <td>{name === "double_pass" ? t("byScore") : depthOf(plies)}</td>
              <td>{units.worth(equity)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {!isOwn && <Button href={addressOf(cell.position)}>{t("scores.open")}</Button>}
    </section>
  );
}

function scoreOf({ away, crawford, jacoby, beavers }: ScoreCell, { turn }: GameView): string {
  if (!away) {
    const rules = [jacoby && t("money.jacoby"), beavers && t("money.beavers")];
    return [t("money"), ...rules].filter(Boolean).join(", ");
  }
  const [white, black] = turn === "black" ? [away[1], away[0]] : away;
  if (white === 1 && black === 1) return t("score.last");
  const stage = crawford ? "score.crawford" : away.includes(1) ? "score.after" : "score";
  return t(stage, { white, black });
}

function followArrow(event: KeyboardEvent): void {
  const [down, across] = ARROWS[event.key] ?? [];
  const cell = (event.target as HTMLElement).closest("td");
  if (down === undefined || across === undefined || !cell) return;
  event.preventDefault();
  const row = (cell.parentElement as HTMLTableRowElement).rowIndex + down;
  const next = cell.closest("table")?.rows[row]?.cells[cell.cellIndex + across];
  next?.querySelector("button")?.focus();
  next?.querySelector("button")?.click();
}
