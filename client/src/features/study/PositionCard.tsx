import { ChevronLeft, ChevronRight, Microscope } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { type Arrow, Board, diceOf } from "../../board";
import { cubeChoiceName } from "../../domain/advice/cube";
import { cubeOf, Situation } from "../../domain/stage/Situation";
import { addressOf, setupOf } from "../../domain/stage/setup";
import { formatEquity } from "../../lib/i18n";
import { Button } from "../../ui";
import type { Choice, CubeChoice, GameView, ReviewVerdict } from "../../wire/types";
import { t } from "./messages";

export const PAGE_SIZE = 12;

const TONES = { good: "good", error: "warn", blunder: "bad" } as const;

interface Props {
  game: GameView;
  verdict: ReviewVerdict | null;
  /** Where the board leads. */
  link?: { href: string; label: string };
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

/** A position as its decider saw it, with what was done and what was best where that is known. */
export function PositionCard({ game, verdict, link, actions, children }: Props) {
  const setup = setupOf(game);
  const decider = game.actor ?? setup.turn;
  const isRight = verdict?.made.name === verdict?.best.name;
  const arrows = (choice: Choice | undefined, tone: Arrow["tone"]) =>
    (choice?.steps ?? []).map((step): Arrow => ({ ...step, tone }));
  const name = ({ name }: Choice) =>
    game.dice ? name || t("noPlay") : cubeChoiceName(name as CubeChoice);
  const question = game.dice ? "play" : setup.doubled ? "take" : "double";
  return (
    <article class="card study-position">
      <div class="study-board">
        <Board
          position={game.board}
          turn={decider}
          bottom={decider}
          dice={game.dice ? diceOf(decider, game.dice) : []}
          cube={cubeOf(setup)}
          arrows={[
            ...arrows(isRight ? undefined : verdict?.made, "bad"),
            ...arrows(verdict?.best, "good"),
          ]}
        />
        {link && (
          <a href={link.href}>
            <span class="visually-hidden">{link.label}</span>
          </a>
        )}
      </div>
      <Situation setup={setup} first={decider} />
      {verdict ? (
        <p class="study-verdict">
          <span>
            <span>
              {t("played")} <b>{name(verdict.made)}</b>
            </span>
            {!isRight && (
              <span>
                {t("best")} <b>{verdict.too_good ? t("tooGood") : name(verdict.best)}</b>
              </span>
            )}
            {isRight && verdict.too_good && <b>{t("tooGood")}</b>}
          </span>
          <span class={`badge ${TONES[verdict.label]}`}>
            {t(`label.${verdict.label}`)} {verdict.loss >= 0.0005 && formatEquity(-verdict.loss)}
          </span>
        </p>
      ) : (
        <b>{t(`ask.${question}`, { roll: game.dice?.join("-") ?? "" })}</b>
      )}
      {children}
      <div class="row study-actions">
        <Button icon={Microscope} href={addressOf(game.xgid)}>
          {t("analyse")}
        </Button>
        {actions}
      </div>
    </article>
  );
}

/** Pages are numbered from 1. */
export function Pager(props: { page: number; total: number; onPage: (page: number) => void }) {
  const { page, total } = props;
  const pages = Math.ceil(total / PAGE_SIZE);
  if (pages < 2 && page < 2) return null;
  const go = (to: number) => () => {
    props.onPage(to);
    scrollTo(0, 0);
  };
  return (
    <nav class="row study-pager" aria-label={t("pages")}>
      <Button
        icon={ChevronLeft}
        label={t("pages.previous")}
        disabled={page < 2}
        onClick={go(page - 1)}
      />
      {t("pages.of", { page, pages })}
      <Button
        icon={ChevronRight}
        label={t("pages.next")}
        disabled={page >= pages}
        onClick={go(page + 1)}
      />
    </nav>
  );
}
