import { useMemo, useState } from "preact/hooks";
import { formatNumber, formatPercent } from "../../lib/i18n";
import type { Findings, ReviewListing, Turn } from "../../wire/types";
import { t } from "./messages";
import { isMistake, nameOf, ownSide } from "./words";

// A touch this near a mistake means the mistake.
const SNAP_PX = 10;

interface Props {
  listing: ReviewListing;
  findings: Findings;
  current?: Turn;
  onPick: (turn: Turn) => void;
}

/** How the match stood after each turn. The near side's colour rises from the bottom. */
export function Chart({ listing, findings, current, onPick }: Props) {
  const { turns, length } = findings;
  const side = ownSide(listing) ?? "white";
  const [hovered, setHovered] = useState<number | null>(null);
  const values = useMemo(() => standings(findings, side === "white"), [findings, side]);
  const reach = 2.1 * Math.max(1, ...values.map(Math.abs));
  const x = (index: number) => (100 * (index + 1)) / (turns.length + 1);
  const y = (index: number) => {
    const value = values[index + 1] ?? 0;
    return 100 * (length ? 1 - value : 0.5 - value / reach);
  };
  const line = values.map((_, i) => `${x(i - 1)},${y(i - 1)}`).join(" ");

  function nearest(event: MouseEvent): number {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    const distance = (i: number) => Math.abs(box.left + (box.width * x(i)) / 100 - event.clientX);
    const sorted = turns.map((_, i) => i).sort((a, b) => distance(a) - distance(b));
    const isNearMistake = (i: number) => isMistake(turns[i] as Turn) && distance(i) < SNAP_PX;
    return sorted.find(isNearMistake) ?? sorted[0] ?? 0;
  }

  const marked = hovered ?? (current ? turns.indexOf(current) : null);
  const value = marked === null ? undefined : values[marked + 1];
  const caption = t(length ? "chart.match" : "chart.session", { name: nameOf(listing, side) });
  return (
    <figure class={`review-chart ${side}`}>
      <figcaption>
        <span>{caption}</span>
        {value !== undefined && (
          <b>
            {length
              ? formatPercent(value)
              : formatNumber(value, { signDisplay: "exceptZero", maximumFractionDigits: 1 })}
          </b>
        )}
      </figcaption>
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: the lists of moves lead to the same turns */}
      <svg
        role="img"
        aria-label={caption}
        onClick={(event) => onPick(turns[nearest(event)] as Turn)}
        onPointerMove={(event) => event.pointerType === "mouse" && setHovered(nearest(event))}
        onPointerLeave={() => setHovered(null)}
      >
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          <polygon points={`0,100 ${line} 100,100`} />
        </svg>
        <line x1="0" x2="100%" y1="50%" y2="50%" />
        {turns.map(
          (turn, i) =>
            i > 0 &&
            turn.at[0] !== turns[i - 1]?.at[0] && (
              <line key={i} x1={`${x(i - 0.5)}%`} x2={`${x(i - 0.5)}%`} y1="0" y2="100%" />
            ),
        )}
        {marked !== null && (
          <line class="cursor" x1={`${x(marked)}%`} x2={`${x(marked)}%`} y1="0" y2="100%" />
        )}
        {(["error", "blunder"] as const).map((label) =>
          turns.map(
            (turn, i) =>
              turn.label === label && (
                <circle key={i} class={label} cx={`${x(i)}%`} cy={`${y(i)}%`} />
              ),
          ),
        )}
      </svg>
    </figure>
  );
}

/** One side's standing at the start, after each turn and at the end. */
function standings({ turns, length, winner, games, score }: Findings, isWhite: boolean): number[] {
  let standing = turns.find((turn) => turn.standing !== null)?.standing ?? (length ? 0.5 : 0);
  const values = [standing];
  for (const turn of turns) {
    standing = turn.standing ?? standing;
    values.push(standing);
  }
  if (length) values.push(winner ? Number(winner === "white") : standing);
  else values.push(games.at(-1)?.winner ? score.white - score.black : standing);
  return isWhite ? values : values.map((value) => (length ? 1 - value : -value));
}
