import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { clickByKey } from "../ui/strayTaps";
import { centre, type Layout, type Place } from "./layout";
import { t } from "./messages";
import { BAR, type Checkers, type Color, countAt, enemiesAt, OFF, opponent } from "./position";
import { allPlaces, type Gestures } from "./useGestures";

export const pointName = (point: number): string =>
  point === BAR ? t("bar") : point === OFF ? t("off") : String(point);

function describe(position: Checkers, { color, point }: Place): string {
  const count = countAt(position, color, point);
  const enemies = enemiesAt(position, color, point);
  const content = enemies
    ? t(`count.${opponent(color)}`, { count: enemies })
    : t(`count.${color}`, { count });
  if (point === BAR) return t("place.bar", { content });
  if (point === OFF) return t("place.off", { content });
  return t("place.point", { point, content: count || enemies ? content : t("empty") });
}

/** The position in a sentence, for a board that cannot be played on. */
export function describePosition(position: Checkers, turn: Color): string {
  return allPlaces(turn)
    .filter(
      ({ color, point }) => countAt(position, color, point) || enemiesAt(position, color, point),
    )
    .map((place) => describe(position, place))
    .join(". ");
}

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

interface Props extends Gestures {
  layout: Layout;
  position: Checkers;
  turn: Color;
  movable: readonly number[];
  selected: number | null;
  onFocusPoint: (point: number | null) => void;
  onDieKey?: (source: number, die: number) => void;
}

/**
 * A button on every point, bar and tray, for keyboards and screen readers. Together they are one
 * tab stop. The arrow keys visit the places that matter now, and with Shift every place.
 */
export function Places(props: Props) {
  const { layout, position, turn, movable, selected, destinations, onTap, onSelect } = props;
  const group = useRef<SVGGElement>(null);
  const [visited, setVisited] = useState(0);
  const places = allPlaces(turn);
  const targets = selected === null ? [] : (destinations?.(selected) ?? []);
  const wanted = selected === null ? movable : targets;
  const active = wanted.flatMap((point) =>
    places.filter((place) => place.color === turn && place.point === point),
  );
  const resting = places[visited] as Place;
  const tabStop = active.includes(resting) ? resting : (active[0] ?? resting);

  const focus = (place: Place) =>
    (group.current?.children[places.indexOf(place)] as SVGElement | undefined)?.focus();

  // Once a step is made or a checker is chosen, the keyboard goes where the next choice is.
  useLayoutEffect(() => {
    if (group.current?.querySelector(":focus-visible")) focus(tabStop);
  }, [wanted.join(), selected]);

  const neighbour = (from: Place, [dx, dy]: [number, number], among: Place[]) => {
    const x = (place: Place) => centre(layout.area(place)).x;
    if (dy) {
      return among
        .filter((place) => layout.isLow(place) === dy > 0 && layout.isLow(from) !== dy > 0)
        .sort((a, b) => Math.abs(x(a) - x(from)) - Math.abs(x(b) - x(from)))[0];
    }
    const order = [...new Set([...among, from])].sort(
      (a, b) => Number(layout.isLow(a)) - Number(layout.isLow(b)) || x(a) - x(b),
    );
    return order.at((order.indexOf(from) + dx) % order.length);
  };

  const onKeyDown = (event: KeyboardEvent, place: Place) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = ARROWS[event.key];
    if (arrow) {
      const next = neighbour(place, arrow, event.shiftKey || !active.length ? places : active);
      if (next) focus(next);
    } else if (event.key === " " && onSelect && selected === null) onSelect(place.point);
    else if (event.key === "Enter" || event.key === " ") clickByKey(event);
    else if (/^[1-6]$/.test(event.key)) props.onDieKey?.(selected ?? place.point, +event.key);
    else return;
    event.preventDefault();
    event.stopPropagation();
  };

  return (
    <g ref={group}>
      {places.map((place, i) => {
        const { color, point } = place;
        const canMove = color === turn && movable.includes(point);
        const isTarget = color === turn && targets.includes(point);
        const reach = canMove ? (destinations?.(point) ?? []) : [];
        const label = [
          describe(position, place),
          isTarget && t("place.target"),
          reach.length && t("place.movable", { targets: reach.map(pointName).join(", ") }),
        ];
        return (
          <rect
            key={i}
            class="place"
            role="button"
            tabindex={place === tabStop ? 0 : -1}
            aria-label={label.filter(Boolean).join(". ")}
            data-pace="free"
            data-point={color === turn ? point : undefined}
            data-targets={canMove ? reach.join(" ") : undefined}
            {...layout.area(place)}
            rx={14}
            onKeyDown={(event) => onKeyDown(event, place)}
            onFocus={(event) => {
              setVisited(i);
              if (event.currentTarget.matches(":focus-visible")) props.onFocusPoint(point);
            }}
            onBlur={() => props.onFocusPoint(null)}
            // Screen readers press with a bare click, which no pointer event comes before.
            onClick={() => onTap?.({ ...place, row: 1 })}
          />
        );
      })}
    </g>
  );
}
