import type { RefObject } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { motion } from "../lib/settings";
import type { Layout, Place, XY } from "./layout";
import { BAR, type Checkers, COLORS, type Color, OFF } from "./position";
import { type Seat, travels } from "./travel";

export function Disc({ color, count }: { color: Color; count?: number }) {
  return (
    <g class={`disc ${color}`}>
      <circle class="disc-shadow" cx={1.5} cy={4} r={49.5} />
      <circle class="disc-face" r={47.5} fill={`url(#checker-${color})`} />
      <circle class="disc-groove" r={35} />
      {count ? <text>{count}</text> : <circle class="disc-mark" r={color === "white" ? 22 : 8} />}
    </g>
  );
}

function Slab({ color, upright }: { color: Color; upright: boolean }) {
  const [width, height] = upright ? [35, 50] : [92, 27];
  return (
    <rect class={`slab ${color}`} x={-width / 2} y={-height / 2} {...{ width, height }} rx={7} />
  );
}

const seatKey = (color: Color, { point, index }: Seat) => `${color}-${point}-${index}`;
const translate = ({ x, y }: XY) => `translate(${x}px, ${y}px)`;

interface Props {
  layout: Layout;
  position: Checkers;
  turn: Color;
  movable: readonly number[];
  selected: number | null;
  /** The stack whose top checker is in the player's hand. */
  lifted: Place | null;
  /** Where that checker was let go, so that it travels on from there. */
  dropped: RefObject<(Place & XY) | null>;
}

/** The checkers. They travel by themselves whenever the position changes. */
export function Pieces({ layout, position, turn, movable, selected, lifted, dropped }: Props) {
  const group = useRef<SVGGElement>(null);
  const previous = useRef(position);
  const moving = useMemo(() => {
    const found = travels(previous.current, position);
    previous.current = position;
    return found;
  }, [position.white.join(), position.black.join()]);

  useLayoutEffect(() => {
    const duration = motion();
    const drop = dropped.current;
    dropped.current = null;
    if (!duration) return;
    for (const { color, from, to } of moving) {
      const element = group.current?.querySelector(`[data-seat="${seatKey(color, to)}"]`);
      const inHand = drop?.color === color && drop.point === from.point;
      const start = inHand ? drop : layout.slot({ color, point: from.point }, from.index);
      const end = layout.slot({ color, point: to.point }, to.index);
      const timing: KeyframeAnimationOptions = {
        duration: inHand ? duration / 3 : duration,
        // A blot waits for the checker that hits it.
        delay: to.point === BAR && color !== turn && !drop ? duration * 0.7 : 0,
        easing: "cubic-bezier(0.3, 0, 0.2, 1)",
        fill: "backwards",
      };
      element?.animate({ transform: [translate(start), translate(end)] }, timing);
      element?.querySelector(".leaving")?.animate({ opacity: [1, 1, 1, 1, 0] }, timing);
    }
  }, [moving]);

  const travelling = new Set(moving.map(({ color, to }) => seatKey(color, to)));
  const pieces = COLORS.flatMap((color) =>
    position[color].flatMap((total, point) => {
      const inHand = lifted?.color === color && lifted.point === point;
      const count = inHand ? total - 1 : total;
      return Array.from({ length: count }, (_, index) => {
        const key = seatKey(color, { point, index });
        const top = index === count - 1;
        const covered = !top && index >= layout.stackLimit(point);
        const marked = top && color === turn && !lifted && movable.includes(point);
        return covered ? null : (
          <g
            key={key}
            data-seat={key}
            style={{ transform: translate(layout.slot({ color, point }, index)) }}
          >
            {point !== OFF ? (
              <Disc color={color} count={top && count > layout.stackLimit(point) ? count : 0} />
            ) : (
              <>
                <Slab color={color} upright={layout.upright} />
                {travelling.has(key) && (
                  <g class="leaving">
                    <Disc color={color} />
                  </g>
                )}
              </>
            )}
            {marked && <circle class={point === selected ? "ring selected" : "ring"} r={45} />}
          </g>
        );
      });
    }),
  );
  // Later elements are drawn on top, so those that travel, and the rest of their stacks, go last.
  const landing = new Set(moving.map(({ color, to }) => `${color}-${to.point}`));
  const late = (key: string) => Number(landing.has(key.replace(/-\d+$/, "")));
  const drawn = pieces.filter((piece) => piece !== null);
  return <g ref={group}>{drawn.sort((a, b) => late(a.key) - late(b.key))}</g>;
}
