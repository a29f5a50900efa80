import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { type BOARD_STYLES, motion, settings } from "../lib/settings";
import { type Cube, Dice, type Die, DoublingCube } from "./Dice";
import { Layout } from "./layout";
import {
  type Arrow,
  Arrows,
  type Highlight,
  Highlights,
  type LastPlay,
  TargetPoints,
  TargetSlots,
  Trail,
} from "./marks";
import { t } from "./messages";
import { Disc, Pieces } from "./Pieces";
import { describePosition, Places } from "./Places";
import { type Checkers, COLORS, type Color } from "./position";
import { Surface } from "./Surface";
import { type Gestures, useGestures } from "./useGestures";
import "./board.css";

export interface BoardProps extends Gestures {
  position: Checkers;
  /** Whose numbering the printed numbers, the marks and the gestures use. */
  turn?: Color;
  /** Who sits at the near edge. */
  bottom?: Color;
  dice?: readonly Die[];
  cube?: Cube | null;
  arrows?: readonly Arrow[];
  highlights?: readonly Highlight[];
  lastPlay?: LastPlay | null;
  /** The points whose checkers can move. */
  movable?: readonly number[];
  selected?: number | null;
  /** These two override the player's settings. */
  numbers?: boolean;
  boardStyle?: (typeof BOARD_STYLES)[number];
  /** Fills its parent, which must have a height. Otherwise the width decides the height. */
  fill?: boolean;
  /** A line of text shown on the board, such as why a move was refused. */
  notice?: string | null;
  /** A question shown on the board. */
  prompt?: ComponentChildren;
  onDiceTap?: () => void;
  onCubeTap?: () => void;
  onDieKey?: (source: number, die: number) => void;
}

function useAspect() {
  const element = useRef<HTMLDivElement>(null);
  const [aspect, setAspect] = useState(1.3);
  useLayoutEffect(() => {
    const box = element.current as HTMLDivElement;
    const measure = () => box.clientHeight && setAspect(box.clientWidth / box.clientHeight);
    const observer = new ResizeObserver(measure);
    observer.observe(box);
    measure();
    return () => observer.disconnect();
  }, []);
  return [element, aspect] as const;
}

/** The half of the board with no dice on it, where a notice hides nothing that matters. */
function freeHalf(layout: Layout, dice: readonly Die[] = []): string {
  const [thrower, another] = new Set(dice.map((die) => die.color));
  if (!thrower || another) return "";
  return layout.diceCentre(thrower).x > layout.width / 2 ? "left" : "right";
}

/** Draws what it is told and reports gestures. It knows no rules and nothing of matches. */
export function Board(props: BoardProps) {
  const { position, bottom = "white", turn = bottom, movable = [], selected = null } = props;
  const [element, aspect] = useAspect();
  const homeSide = settings.homeSide.value;
  const layout = useMemo(() => new Layout(aspect, bottom, homeSide), [aspect, bottom, homeSide]);
  const numbersFor = (props.numbers ?? settings.numbers.value) ? turn : null;
  const surface = useMemo(
    () => <Surface layout={layout} numbersFor={numbersFor} />,
    [layout, numbersFor],
  );

  const satAtBottom = useRef(bottom);
  useLayoutEffect(() => {
    if (satAtBottom.current !== bottom && motion()) {
      element.current?.animate(
        { scale: ["1 0.05", "1 1"] },
        { duration: motion(), easing: "ease-out" },
      );
    }
    satAtBottom.current = bottom;
  }, [bottom]);

  const interactive = Boolean(props.onTap || props.onDrag);
  const pointer = useGestures(layout, position, turn, props);
  const [focused, setFocused] = useState<number | null>(null);
  const source = pointer.drag
    ? pointer.pressed
    : (selected ?? pointer.pressed ?? pointer.hovered ?? focused);
  const targets = source === null ? [] : (props.destinations?.(source) ?? []);
  const scene = { layout, position, turn };

  return (
    <div
      ref={element}
      class={`board ${props.fill ? "fill" : ""} ${props.onDrag ? "draggable" : ""}`}
      data-style={props.boardStyle ?? settings.boardStyle.value}
    >
      <svg
        viewBox={`0 0 ${layout.width} ${layout.height}`}
        role="group"
        aria-label={t("board")}
        {...(interactive ? pointer.handlers : {})}
      >
        <g role="img" aria-label={describePosition(position, turn)}>
          {surface}
          <Highlights {...scene} highlights={props.highlights ?? []} />
          <TargetPoints {...scene} targets={targets} />
          <Pieces
            {...scene}
            movable={movable}
            selected={selected}
            lifted={pointer.drag?.stack ?? null}
            dropped={pointer.dropped}
          />
          {props.lastPlay && <Trail {...scene} play={props.lastPlay} />}
          <TargetSlots {...scene} targets={targets} aimed={pointer.aimed} />
        </g>
        {interactive && (
          <Places
            {...props}
            {...scene}
            movable={movable}
            selected={selected}
            onFocusPoint={setFocused}
          />
        )}
        {props.cube && <DoublingCube layout={layout} cube={props.cube} onTap={props.onCubeTap} />}
        {COLORS.map((color) => {
          const dice = props.dice?.filter((die) => die.color === color) ?? [];
          const onTap = color === turn ? props.onDiceTap : undefined;
          return dice.length > 0 && <Dice key={color} {...{ layout, color, dice, onTap }} />;
        })}
        <Arrows {...scene} arrows={props.arrows ?? []} />
        {pointer.drag && (
          <g
            class="in-hand"
            transform={`translate(${pointer.drag.at.x} ${pointer.drag.at.y}) scale(1.18)`}
          >
            <Disc color={pointer.drag.stack.color} />
          </g>
        )}
      </svg>
      <div role="status">
        {props.notice && (
          <p class={`board-notice ${freeHalf(layout, props.dice)}`}>{props.notice}</p>
        )}
      </div>
      {props.prompt && <div class="board-prompt">{props.prompt}</div>}
    </div>
  );
}
