import { language } from "../../lib/i18n";
import type { RatedMatch } from "../../wire/types";
import { t } from "./messages";

const HEIGHT = 210;
const TOP = 12;
const BOTTOM = 26;
const GRID_LINES = 4;

export const formatDay = (time: number) =>
  new Date(time).toLocaleDateString(language.value, { dateStyle: "medium" });

/** A dot for each match and a line for the pooled PR. Widths are percentages, so text never scales. */
export function RatingChart({ matches }: { matches: readonly RatedMatch[] }) {
  const rated = matches.filter((match) => match.rating.pr !== null);
  // One short, terrible game should not flatten the line, so such a dot sits on the upper edge.
  const highestLine = Math.max(...rated.map((match) => match.pooled.pr ?? 0));
  const highestDot = Math.max(...rated.map((match) => match.rating.pr ?? 0));
  const needed = Math.min(Math.max(highestLine, highestDot), 2 * highestLine) / GRID_LINES;
  const unit = needed > 2 ? 5 * Math.ceil(needed / 5) : Math.ceil(needed) || 1;
  const ceiling = unit * GRID_LINES;

  const x = (index: number) => `${rated.length > 1 ? 13 + (84 * index) / (rated.length - 1) : 55}%`;
  const y = (pr: number | null) =>
    HEIGHT - BOTTOM - (Math.min(pr ?? 0, ceiling) / ceiling) * (HEIGHT - TOP - BOTTOM);
  const [first, last] = [rated[0], rated.at(-1)];
  if (!first || !last) return null;

  return (
    <svg class="rating-chart" height={HEIGHT} role="img" aria-label={t("chart")}>
      {Array.from({ length: GRID_LINES + 1 }, (_, i) => i * unit).map((pr) => (
        <g key={pr} class="grid-line">
          <line x1="9%" x2="100%" y1={y(pr)} y2={y(pr)} />
          <text x="7%" y={y(pr) + 4} text-anchor="end">
            {pr}
          </text>
        </g>
      ))}
      {rated.slice(1).map((match, i) => (
        <line
          key={match.key}
          class="pooled"
          x1={x(i)}
          y1={y(rated[i]?.pooled.pr ?? 0)}
          x2={x(i + 1)}
          y2={y(match.pooled.pr)}
        />
      ))}
      {rated.map((match, i) => (
        <circle key={match.key} cx={x(i)} cy={y(match.rating.pr)} r={rated.length > 40 ? 2 : 4} />
      ))}
      <text x={rated.length > 1 ? "9%" : "45%"} y={HEIGHT - 5}>
        {formatDay(first.played)}
      </text>
      {rated.length > 1 && (
        <text x="100%" y={HEIGHT - 5} text-anchor="end">
          {formatDay(last.played)}
        </text>
      )}
    </svg>
  );
}
