import { type Arrow, counted, type Highlight, journeys, type Move } from "../../board";
import type { Candidate, CubeAnswer, PlayAnswer, ReasonView } from "../../wire/types";

export type { Candidate, CubeAnswer, PlayAnswer } from "../../wire/types";
export type Advice = PlayAnswer | CubeAnswer;
export type Reason = ReasonView;

/** What to light up for a reason, on a board whose `turn` is the advised player. */
export function highlightsOf(reason: Reason | null, advised?: Highlight["color"]): Highlight[] {
  const other = advised === "white" ? "black" : "white";
  return (reason?.points ?? []).flatMap((point) => {
    if (point > 0) return [{ point, color: advised }];
    return advised ? [{ point: 25, color: other }] : [];
  });
}

/** The best play, and the one made if it differs. */
export function arrowsOf({ best, played }: PlayAnswer): Arrow[] {
  return bothPlays(
    best.steps,
    played && played.name !== best.name ? played.steps : [],
    played?.label,
  );
}

const MOST_ARROWS = 5;

/** `label` is that of the worse play, which is not drawn as a mistake if it is about as good. */
export function bothPlays(
  better: readonly Move[],
  worse: readonly Move[],
  label?: Candidate["label"],
): Arrow[] {
  const tone = label === "good" ? "info" : "bad";
  const toned = (moves: readonly Move[], tone: Arrow["tone"]) =>
    moves.map((move): Arrow => ({ ...move, tone }));
  if (better.length <= 2) return [...toned(worse, tone), ...toned(better, "good")];

  // Two plays of a double would be eight arrows: show whole journeys, and only what differs.
  const [good, bad] = [journeys(better), journeys(worse)];
  for (const { source, target } of good) {
    const shared = bad.findIndex((move) => move.source === source && move.target === target);
    if (shared >= 0) bad.splice(shared, 1);
  }
  const isTangle = counted(good).length + counted(bad).length > MOST_ARROWS;
  return [...toned(isTangle ? [] : bad, tone), ...toned(good, "good")];
}

/** The whole answer, in the order of reading. */
export function toldIn(advice: Advice): Reason[] {
  const idea = advice.type === "play" ? advice.idea : null;
  return [advice.plan, idea, ...advice.reasons].filter((reason) => reason !== null);
}

/** The rival, unless the player has neither made it nor been told of it. */
export function knownRival(advice: Advice): Candidate | null {
  if (advice.type !== "play" || !advice.rival) return null;
  const { rival, played, reasons } = advice;
  const isNamed = reasons.some(({ text }) => text.includes(rival.name));
  return isNamed || played?.name === rival.name ? rival : null;
}

/** A search drops poor plays early, so their figures are rougher than the best play's. */
export function isRough(candidate: Candidate, advice: PlayAnswer): boolean {
  return candidate.plies < advice.best.plies;
}
