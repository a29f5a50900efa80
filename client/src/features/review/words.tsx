import { DieIcon } from "../../board";
import { recordedName } from "../../domain/match/recorded";
import { formatNumber, language } from "../../lib/i18n";
import type { Choice, ReviewListing, Side, Turn } from "../../wire/types";
import { t } from "./messages";

const CUBE_ACTIONS = ["no_double", "double", "take", "pass", "beaver", "raccoon"] as const;
const MARKS = { good: "", error: "?", blunder: "??" };

export const TONES = { good: "good", error: "warn", blunder: "bad" } as const;

export function nameOf(listing: ReviewListing, side: Side): string {
  const name = listing.players[side === "white" ? 0 : 1].name;
  // The record of a nameless seat holds its colour in English.
  return name && name.toLowerCase() !== side ? recordedName(name) : t(side);
}

export function pairing(listing: ReviewListing): string {
  return t("pairing", { white: nameOf(listing, "white"), black: nameOf(listing, "black") });
}

/** The side that the reader played here, or has said was theirs. */
export const ownSide = (listing: ReviewListing) => listing.you ?? listing.claimed?.side;

/** "Match to 7 · 7–4 · 1 Mar 2026". */
export function factsOf(listing: ReviewListing): string {
  if (!listing.result) return dateOf(listing);
  const { length, score } = listing.result;
  if (length === 1) return [t("single"), dateOf(listing)].join(" · ");
  const kind = length ? t("matchTo", { length }) : t("session");
  return [kind, `${score.white}–${score.black}`, dateOf(listing)].join(" · ");
}

export function choiceText({ name }: Choice): string {
  const action = CUBE_ACTIONS.find((known) => known === name);
  return action ? t(`action.${action}`) : name || t("noPlay");
}

export function formatPr(pr: number | null): string {
  return pr === null
    ? "–"
    : formatNumber(pr, { minimumFractionDigits: 1, maximumFractionDigits: 1 });
}

function dateOf({ played_on, created }: ReviewListing): string {
  const played = new Date(`${played_on}T12:00`);
  const date = Number.isNaN(played.getTime()) ? new Date(created) : played;
  return date.toLocaleDateString(language.value, { dateStyle: "medium" });
}

export const isMistake = (turn: Turn) => turn.label !== "good";

export const summaryOf = ({ id, shared }: ReviewListing) =>
  shared ? `/shared/${id}/review` : `/review/${id}`;

export const linkTo = (listing: ReviewListing, turn: Turn) =>
  `${summaryOf(listing)}?at=${turn.at.join(".")}`;

export function Player({ listing, side }: { listing: ReviewListing; side: Side }) {
  return (
    <span class="review-name">
      <span class={`chip ${side}`} role="img" aria-label={t(side)} />
      <bdi>{nameOf(listing, side)}</bdi>
    </span>
  );
}

/** The annotator's ? and ??, so that colour is not the only sign of a mistake. */
export function Mark({ turn }: { turn: Turn }) {
  if (!isMistake(turn)) return null;
  return (
    <span class={`review-mark ${turn.label}`} role="img" aria-label={t(`label.${turn.label}`)}>
      {MARKS[turn.label]}
    </span>
  );
}

export function TurnText({ turn }: { turn: Turn }) {
  return (
    <span class={turn.made.name === "no_double" && !isMistake(turn) ? "muted" : undefined}>
      {turn.dice && (
        <span class="review-dice">
          {turn.dice.map((value, i) => (
            <DieIcon key={i} value={value} color={turn.side} />
          ))}
        </span>
      )}
      {choiceText(turn.made)}
    </span>
  );
}

/** What the file itself says of a turn or a game. */
export function Comments({ title, texts }: { title: string; texts: string[] }) {
  if (!texts.length) return null;
  return (
    <details class="review-comments">
      <summary>{title}</summary>
      <p dir="auto">{texts.join("\n")}</p>
    </details>
  );
}
