import { counted } from "./arrows";
import type { Layout, XY } from "./layout";
import {
  applyMoves,
  type Checkers,
  type Color,
  countAt,
  enemiesAt,
  type Move,
  OFF,
} from "./position";
import { triangle } from "./Surface";

/** Besides its colour, "bad" is dashed. */
export type Tone = "good" | "bad" | "info";

export interface Arrow extends Move {
  tone?: Tone;
  /** Whose move, and so whose numbering; the side on turn unless given. */
  color?: Color;
}

export interface Highlight {
  point: number;
  tone?: Tone;
  color?: Color;
}

/** A play already made on the position shown. */
export interface LastPlay {
  color: Color;
  steps: readonly Move[];
}

interface Scene {
  layout: Layout;
  position: Checkers;
  turn: Color;
}

export function Highlights({
  layout,
  turn,
  highlights,
}: Scene & { highlights: readonly Highlight[] }) {
  return highlights.map(({ point, tone = "info", color = turn }, i) => {
    const box = point === OFF ? layout.tray(color) : layout.area({ color, point });
    return (
      <rect
        key={i}
        class={`highlight ${tone}`}
        x={box.x + 3}
        y={box.y + 3}
        width={box.width - 6}
        height={box.height - 6}
        rx={18}
      />
    );
  });
}

/** Lights the points that a checker can reach; drawn beneath the checkers. */
export function TargetPoints({ layout, turn, targets }: Scene & { targets: readonly number[] }) {
  return targets.map((point) =>
    point === OFF ? (
      <rect key={point} class="target-point" {...layout.tray(turn)} rx={10} />
    ) : (
      <path key={point} class="target-point" d={triangle(layout, turn, point)} />
    ),
  );
}

/** Rings the slots where that checker would land; drawn over the checkers. */
export function TargetSlots(props: Scene & { targets: readonly number[]; aimed: number | null }) {
  const { layout, position, turn, targets, aimed } = props;
  return targets.map((point) => {
    const { x, y } = layout.slot({ color: turn, point }, countAt(position, turn, point));
    const radius = point === OFF ? 24 : point === aimed ? 50 : 38;
    return <circle key={point} class="target-slot" cx={x} cy={y} r={radius} />;
  });
}

/** Leaves an outline where each checker of the last play stood, and a diamond where it landed. */
export function Trail({ layout, position, play }: Scene & { play: LastPlay }) {
  const { color, steps } = play;
  return Array.from({ length: 26 }, (_, point) => {
    const gained =
      steps.filter((step) => step.target === point).length -
      steps.filter((step) => step.source === point).length;
    const count = countAt(position, color, point);
    const limit = layout.stackLimit(point);
    return Array.from({ length: Math.abs(gained) }, (_, n) => {
      const index = gained > 0 ? count - 1 - n : count + n;
      const taken = enemiesAt(position, color, point) > index;
      if (index < 0 || point === OFF || (gained < 0 && (index >= limit || taken))) return null;
      const { x, y } = layout.slot(
        { color, point },
        gained > 0 ? Math.min(count, limit) - 1 - n : index,
      );
      const counted = gained > 0 && n === 0 && count > limit;
      return gained < 0 ? (
        <circle key={`${point}-${n}`} class="trail-from" cx={x} cy={y} r={40} />
      ) : (
        <path
          key={`${point}-${n}`}
          class="trail-to"
          d={counted ? `M${x} ${y - 50}l12 12-12 12-12-12z` : `M${x} ${y - 19}l19 19-19 19-19-19z`}
        />
      );
    });
  });
}

function arrowPaths(from: XY, to: XY, middle: number, bend: number) {
  // Swing through the middle of the board, clear of the stacks, and come down along the point.
  const inwards = Math.sign(middle - to.y);
  const span = Math.abs(to.x - from.x);
  const innermost = Math.max(from.y * inwards, to.y * inwards) * inwards;
  const crossing = Math.sign(middle - from.y) !== inwards;
  const via = crossing
    ? { x: from.x + (to.x - from.x) * 0.92 + bend, y: middle }
    : {
        x: from.x + (to.x - from.x) * 0.55,
        y: innermost + inwards * (Math.min(span * 0.5 - 25, 60 + span * 0.24) + bend),
      };
  const angle = Math.atan2(to.y - via.y, to.x - via.x);
  const back = (by: number, aside: number) =>
    `${to.x - Math.cos(angle) * by - Math.sin(angle) * aside} ${to.y - Math.sin(angle) * by + Math.cos(angle) * aside}`;
  return {
    shaft: `M${from.x} ${from.y}Q${via.x} ${via.y} ${back(44, 0)}`,
    head: `M${back(-4, 0)}L${back(50, 29)}L${back(50, -29)}Z`,
    half: { x: (from.x + 2 * via.x + to.x) / 4, y: (from.y + 2 * via.y + to.y) / 4 },
  };
}

/**
 * Arrows of one tone are read as one play, each starting where the earlier ones left the stacks.
 * A move that is made several times is one arrow with a number.
 */
export function Arrows({ layout, position, turn, ...given }: Scene & { arrows: readonly Arrow[] }) {
  const reached = new Map<string, Checkers>();
  const groups = counted(given.arrows);
  const arrows = groups.map(([arrow]) => arrow);
  return groups.map(([arrow, times], i) => {
    const { source, target, tone = "good", color = turn } = arrow;
    const before = reached.get(tone + color) ?? position;
    reached.set(tone + color, applyMoves(before, color, Array(times).fill(arrow)));
    const from = layout.slot({ color, point: source }, countAt(before, color, source) - 1);
    // Of arrows that meet on a point, the one that starts higher stops higher, so none cross.
    const height = (move: Move) =>
      move.source > 12 !== target > 12
        ? Number.POSITIVE_INFINITY
        : countAt(position, color, move.source);
    const joins = (other: Arrow) => other.target === target && other.tone === arrow.tone;
    const shift =
      arrows.slice(i).filter((other) => joins(other) && height(other) < height(arrow)).length -
      arrows.slice(0, i).filter((other) => joins(other) && height(other) > height(arrow)).length;
    const to = layout.slot({ color, point: target }, countAt(before, color, target) + shift);
    const { shaft, head, half } = arrowPaths(from, to, layout.middle, tone === "bad" ? 55 : 0);
    return (
      <g key={i} class={`arrow ${tone}`}>
        <path class="arrow-edge" d={shaft} />
        <path class="arrow-head" d={head} />
        <path class="arrow-shaft" d={shaft} />
        {times > 1 && (
          <g class="arrow-times" transform={`translate(${half.x} ${half.y})`}>
            <circle class="arrow-head" r={38} />
            <text>×{times}</text>
          </g>
        )}
      </g>
    );
  });
}
