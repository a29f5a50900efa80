import { language } from "../../lib/i18n";
import type { RatingPoint } from "../../wire/types";
import { t } from "./messages";
import { formatRating } from "./words";

const START = 1500;
const STEPS = [10, 20, 50, 100, 200, 500];
const MOST_LINES = 4;

export const formatDay = (time: string) =>
  new Date(time).toLocaleDateString(language.value, { dateStyle: "medium" });

/** The rating after each match, from where everyone starts. */
export function HistoryChart({ history }: { history: readonly RatingPoint[] }) {
  const [first, last] = [history[0], history.at(-1)];
  if (!first || !last) return null;
  const ratings = [START, ...history.map((point) => point.rating)];
  const [lowest, highest] = [Math.min(...ratings), Math.max(...ratings)];
  const step = STEPS.find((each) => highest - lowest <= each * MOST_LINES) ?? 1000;
  const top = step * (Math.floor(highest / step) + 1);
  const bands = top / step - Math.floor(lowest / step);
  const points = ratings.map((rating, index) => `${index},${(top - rating) / step}`).join(" ");
  const lines = Array.from({ length: bands + 1 }, (_, index) => index);

  return (
    <div
      class="club-chart"
      role="img"
      aria-label={t("chart", { rating: formatRating(last.rating) })}
    >
      <div class="club-chart-scale">
        {lines.map((line) => (
          <span key={line}>{formatRating(top - line * step)}</span>
        ))}
      </div>
      <svg viewBox={`0 0 ${history.length} ${bands}`} preserveAspectRatio="none" aria-hidden="true">
        {lines.map((line) => (
          <line key={line} x2={history.length} y1={line} y2={line} />
        ))}
        <polyline points={points} />
      </svg>
      <div class="club-chart-days">
        <span>{formatDay(first.at)}</span>
        <span>{formatDay(last.at)}</span>
      </div>
    </div>
  );
}
