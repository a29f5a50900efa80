import { useRef, useState } from "preact/hooks";
import { distanceTo, type Layout, type Place, type XY } from "./layout";
import {
  BAR,
  type Checkers,
  COLORS,
  type Color,
  countAt,
  enemiesAt,
  OFF,
  opponent,
} from "./position";
import { POINTS } from "./Surface";

/** In the board's units: a fingertip wobbles, and a drop need not be exact. */
const DRAG_START = 34;
const REACH = 60;
const SNAP = 42;
const HOLD_MS = 450;

/**
 * Where a tap fell. Points are numbered from the side on turn, which is then `color`; on the bar
 * or a tray, `color` says whose. `row` is the height in the stack, from 1.
 */
export interface Tap extends Place {
  row: number;
}

export interface Gestures {
  /** Where the checker on `source` may land. */
  destinations?: (source: number) => readonly number[];
  onTap?: (tap: Tap) => void;
  /** A long touch, or Space: the player wants to see the destinations before moving. */
  onSelect?: (point: number) => void;
  /** A checker of `color` was dragged; both points are in that side's numbering. */
  onDrag?: (source: number, target: number, color: Color) => void;
  /** Lets either side's checkers be dragged, as when setting up a position. */
  dragBoth?: boolean;
}

/** Every point, bar and tray, with the points numbered from `turn`'s side. */
export function allPlaces(turn: Color): Place[] {
  return [
    ...POINTS.toReversed().map((point) => ({ color: turn, point })),
    ...COLORS.flatMap((color) => [BAR, OFF].map((point) => ({ color, point }))),
  ];
}

interface Press {
  pointer: number;
  start: XY;
  time: number;
  place: Place;
  /** The stack that a drag would lift from, in its owner's numbering. */
  stack: Place | null;
  /** Set once the press has become a drag. */
  at: XY | null;
}

/** Turns pointer events on the board's SVG element into taps, long touches and drags. */
export function useGestures(layout: Layout, position: Checkers, turn: Color, on: Gestures) {
  // Events can come faster than renders, so the handlers read the ref, never the state.
  const live = useRef<Press | null>(null);
  const [press, showPress] = useState<Press | null>(null);
  const [hovered, setHovered] = useState<number | null>(null);
  const dropped = useRef<(Place & XY) | null>(null);

  const releasedAt = useRef(Number.NEGATIVE_INFINITY);

  const setPress = (next: Press | null) => {
    live.current = next;
    showPress(next);
  };

  const locate = (event: PointerEvent): XY => {
    const matrix = (event.currentTarget as SVGSVGElement).getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(matrix);
    return { x, y };
  };

  const nearest = (places: Place[], at: XY, within: number): Place | undefined =>
    places
      .map((place) => ({ place, distance: distanceTo(layout.area(place), at) }))
      .filter(({ distance }) => distance <= within)
      .sort((a, b) => a.distance - b.distance)[0]?.place;

  const stackAt = ({ color, point }: Place): Place | null => {
    if (!on.onDrag) return null;
    if (countAt(position, color, point)) {
      return on.dragBoth || (color === turn && point !== OFF) ? { color, point } : null;
    }
    return on.dragBoth && enemiesAt(position, color, point)
      ? { color: opponent(color), point: 25 - point }
      : null;
  };

  const landing = (stack: Place, at: XY): number | null => {
    const { color } = stack;
    const anywhere = nearest(allPlaces(color), at, 2 * REACH);
    if (anywhere?.point === stack.point) return null;
    const legal = (on.destinations?.(stack.point) ?? []).map((point) => ({ color, point }));
    return (nearest(legal, at, SNAP) ?? anywhere)?.point ?? null;
  };

  const handlers = {
    onPointerDown(event: PointerEvent) {
      // A screen reader's press comes from no pointer, and is taken as a click instead.
      if (event.button !== 0 || !event.isPrimary || event.pointerId < 0) return;
      const start = locate(event);
      const place = nearest(allPlaces(turn), start, REACH);
      if (!place) return;
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      // A keyboard's focus would go on showing its own checker's destinations.
      (event.currentTarget as Element).querySelector<SVGElement>(":focus")?.blur();
      const time = event.timeStamp;
      setPress({ pointer: event.pointerId, start, time, place, stack: stackAt(place), at: null });
    },

    onPointerMove(event: PointerEvent) {
      const at = locate(event);
      const held = live.current;
      if (held?.pointer === event.pointerId && held.stack) {
        const far = Math.hypot(at.x - held.start.x, at.y - held.start.y) > DRAG_START;
        if (held.at || far) setPress({ ...held, at });
      } else if (event.pointerType === "mouse") {
        const place = nearest(allPlaces(turn), at, 0);
        setHovered(place?.color === turn ? place.point : null);
      }
    },

    onPointerUp(event: PointerEvent) {
      const held = live.current;
      if (held?.pointer !== event.pointerId) return;
      releasedAt.current = event.timeStamp;
      setPress(null);
      setHovered(null);
      const { place, stack, start } = held;
      const at = locate(event);
      if (held.at && stack) {
        const target = landing(stack, at);
        if (target === null) {
          // A short slip within the same point was meant as a tap.
          const slip = Math.hypot(at.x - start.x, at.y - start.y) < 2 * DRAG_START;
          if (!slip || event.timeStamp - held.time > HOLD_MS) return;
        } else {
          dropped.current = { ...stack, ...at };
          setTimeout(() => (dropped.current = null), 100);
          return on.onDrag?.(stack.point, target, stack.color);
        }
      }
      const long = event.pointerType === "touch" && event.timeStamp - held.time > HOLD_MS;
      if (long && stack && on.onSelect) on.onSelect(stack.point);
      else on.onTap?.({ ...place, row: layout.rowAt(start.y) });
    },

    onClickCapture(event: MouseEvent) {
      const handled = event.isTrusted && event.timeStamp - releasedAt.current < HOLD_MS;
      if (handled && (event.target as Element).matches(".place")) event.stopPropagation();
    },

    // The click that follows a touch would land on a question that the touch has just raised.
    onTouchEnd(event: TouchEvent) {
      if (event.cancelable && (event.target as Element).matches(".place")) event.preventDefault();
    },

    onPointerCancel: () => setPress(null),
    onPointerLeave: () => setHovered(null),
    onContextMenu: (event: Event) => live.current && event.preventDefault(),
  };

  const drag = press?.at && press.stack ? { stack: press.stack, at: press.at } : null;
  return {
    handlers,
    drag,
    dropped,
    aimed: drag ? landing(drag.stack, drag.at) : hovered,
    pressed: press?.stack?.color === turn ? press.stack.point : null,
    hovered,
  };
}
