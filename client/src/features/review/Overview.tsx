import { ListOrdered, StepForward } from "lucide-preact";
import { useLocation } from "preact-iso/router";
import { describeStop } from "../../domain/match/ending";
import { standards } from "../../domain/standards";
import { formatEquity, formatNumber, language, SOURCE_LANGUAGE } from "../../lib/i18n";
import { Button, Page, Problem } from "../../ui";
import type { Findings, Look, PlayerSummary, ReviewListing, Turn } from "../../wire/types";
import { Chart } from "./Chart";
import { Claim } from "./Claim";
import { Debrief } from "./Debrief";
import { t } from "./messages";
import { FailedRepeat, Upkeep } from "./Upkeep";
import {
  Comments,
  choiceText,
  factsOf,
  formatPr,
  isMistake,
  linkTo,
  Mark,
  nameOf,
  ownSide,
  Player,
  pairing,
  TurnText,
} from "./words";

const COSTLIEST = 6;

export interface Reviewed {
  listing: ReviewListing;
  findings: Findings;
  look: Look | null;
  otherNetworks: Record<string, number>;
  /** Why it could not be loaded again. */
  outage?: Error;
  reload: () => void;
}

export function Overview(props: Reviewed) {
  const { listing, findings } = props;
  const { route } = useLocation();
  const { turns, games, stop, winner } = findings;
  const { error, blunder } = standards().thresholds;
  const mistakes = turns.filter(isMistake);
  const firstMistake = mistakes.find((turn) => turn.side === ownSide(listing)) ?? mistakes[0];
  const notes = [
    ...games.flatMap(({ oddities, skipped, skipped_translated }, i) =>
      oddities.map((kind) => {
        const note = `${t("game", { number: i + 1 })}: ${t(`odd.${kind}`)}`;
        const cause = language.value === SOURCE_LANGUAGE ? skipped : skipped_translated;
        return kind === "skipped" && cause ? `${note} (${cause})` : note;
      }),
    ),
    ...findings.helped.map((side) => t("helped", { name: nameOf(listing, side) })),
  ];

  return (
    <Page title={pairing(listing)} class="review-overview">
      <p class="muted review-facts">{factsOf(listing)}</p>
      {stop && (
        <p>
          {describeStop(stop.reason, length, stop.by && nameOf(listing, stop.by))}{" "}
          {winner && t("wonBy", { name: nameOf(listing, winner) })}
        </p>
      )}
      {props.outage && <Problem error={props.outage} />}
      {turns.some((turn) => turn.withheld) && <p class="notice info">{t("withheld.some")}</p>}
      {listing.job && <FailedRepeat job={listing.job} reload={props.reload} />}
      <div class="row review-actions">
        {firstMistake && (
          <Button kind="primary" icon={StepForward} href={linkTo(listing, firstMistake)}>
            {t("firstMistake")}
          </Button>
        )}
        {turns[0] && (
          <Button icon={ListOrdered} href={linkTo(listing, turns[0])}>
            {t("everyMove")}
          </Button>
        )}
      </div>
      {turns.length > 0 && !listing.shared && <Debrief {...props} />}
      <Players {...props} />
      {turns.length > 1 && (
        <div class="card">
          <Chart {...props} onPick={(turn) => route(linkTo(listing, turn))} />
        </div>
      )}
      <section class="card stack">
        <h2>{t(mistakes.length ? "costliest" : "flawless")}</h2>
        {mistakes.length > 0 && <Costliest listing={listing} mistakes={mistakes} />}
      </section>
      {notes.length > 0 && (
        <ul class="review-notes muted">
          {notes.map((note) => (
            <li key={note}>{note}</li>
          ))}
        </ul>
      )}
      {games.map(({ comments }, i) => (
        <Comments key={i} title={t("comments.game", { number: i + 1 })} texts={comments} />
      ))}
      <details>
        <summary>{t("about.title")}</summary>
        <ul class="review-notes">
          <li>{t("about.equity")}</li>
          <li>{t("about.pr")}</li>
          <li>
            {t("about.labels", { error: formatNumber(error), blunder: formatNumber(blunder) })}
          </li>
          <li>{t("about.luck")}</li>
        </ul>
      </details>
      <Upkeep {...props} />
    </Page>
  );
}

function Players({ listing, findings, reload }: Reviewed) {
  const sizes = listing.players.flatMap(({ summary }) =>
    summary ? [summary.total.equity_lost, Math.abs(summary.luck)] : [],
  );
  const scale = Math.max(0.5, ...sizes);
  return (
    <div class="review-players">
      {listing.players.map(
        ({ side, summary }) =>
          summary && (
            <section key={side} class="card review-player">
              <h2>
                <Player listing={listing} side={side} />
                {ownSide(listing) === side && <span class="badge info">{t("you")}</span>}
              </h2>
              <Figures summary={summary} hasCube={findings.has_cube} />
              <Balance label={t("skill")} value={-summary.total.equity_lost} scale={scale} />
              <Balance label={t("luck")} value={summary.luck} scale={scale} />
              <Claim
                listing={listing}
                side={side}
                hasBlunders={summary.blunders > 0}
                reload={reload}
              />
            </section>
          ),
      )}
    </div>
  );
}

function Figures({ summary, hasCube }: { summary: PlayerSummary; hasCube: boolean }) {
  const { total, errors, blunders } = summary;
  return (
    <>
      <p class="review-rating">
        <b>{t("prOf", { pr: formatPr(total.pr) })}</b>
        <span>{total.level ? t(`level.${total.level}`) : t("unrated")}</span>
        <small>{t("decisions", { count: total.decisions })}</small>
      </p>
      <p class="row">
        <span class={`badge ${blunders ? "bad" : ""}`}>{t("blunders", { count: blunders })}</span>
        <span class={`badge ${errors ? "warn" : ""}`}>{t("errors", { count: errors })}</span>
      </p>
      {hasCube &&
        (["plays", "cube"] as const).map((part) => (
          <p key={part} class="review-line">
            <span>{t(`part.${part}`)}</span>
            <small>{t("decisions", { count: summary[part].decisions })}</small>
            <b>{t("prOf", { pr: formatPr(summary[part].pr) })}</b>
          </p>
        ))}
    </>
  );
}

/** A gain or a loss as a bar from the middle. All four share a scale, to set skill beside luck. */
function Balance({ label, value, scale }: { label: string; value: number; scale: number }) {
  const width = (50 * Math.abs(value)) / scale;
  const digits = { minimumFractionDigits: 2, maximumFractionDigits: 2 };
  return (
    <p class="review-line">
      <span>{label}</span>
      <svg class="review-balance" aria-hidden="true">
        <rect
          class={value < 0 ? "loss" : "gain"}
          x={`${value < 0 ? 50 - width : 50}%`}
          width={`${width}%`}
          height="100%"
        />
        <line x1="50%" x2="50%" y1="0" y2="100%" />
      </svg>
      <b>{formatNumber(value, { signDisplay: "exceptZero", ...digits })}</b>
    </p>
  );
}

function Costliest({ listing, mistakes }: { listing: ReviewListing; mistakes: Turn[] }) {
  const own = mistakes.filter((turn) => turn.side === ownSide(listing));
  const worst = (own.length ? own : mistakes).toSorted((a, b) => b.loss - a.loss);
  return (
    <div class="menu review-costliest">
      {worst.slice(0, COSTLIEST).map((turn) => (
        <a key={turn.at.join()} href={linkTo(listing, turn)}>
          <Mark turn={turn} />
          <span>
            <TurnText turn={turn} />
            <small>
              {nameOf(listing, turn.side)} · {t("game", { number: turn.at[0] + 1 })}
              {turn.best && ` · ${t("best")}: ${choiceText(turn.best)}`}
            </small>
          </span>
          <b>{formatEquity(-turn.loss)}</b>
        </a>
      ))}
    </div>
  );
}
