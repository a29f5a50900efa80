import { useLayoutEffect, useRef } from "preact/hooks";
import { motion } from "../lib/settings";
import { clickByKey, type Pace } from "../ui/strayTaps";
import type { Layout } from "./layout";
import { t } from "./messages";
import { type Color, opponent } from "./position";

export interface Die {
  /** 0 is a blank die, waiting to be thrown. */
  value: number;
  color: Color;
  used?: boolean;
}

export interface Cube {
  value: number;
  owner: Color | null;
  /** Lays the cube in front of the player who must take or pass. */
  offeredTo?: Color;
}

/** The dice of a roll, the higher first; four for a double. */
export function diceOf(color: Color, roll: readonly number[]): Die[] {
  const [high = 0, low = 0] = roll.toSorted((a, b) => b - a);
  const values = high === low && high ? [high, high, high, high] : [high, low];
  return values.map((value) => ({ value, color }));
}

/** Each face's pips, as cells of a three-by-three grid. */
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];

function Face({ value, color, used }: Die) {
  return (
    <g class={`die ${color} ${used ? "used" : ""} ${value ? "" : "blank"}`}>
      <rect class="disc-shadow" x={-48} y={-45} width={100} height={100} rx={21} />
      <rect class="die-face" x={-50} y={-50} width={100} height={100} rx={20} />
      {!value && <text font-size={60}>?</text>}
      {[...(PIPS[value] ?? "")].map(Number).map((cell) => (
        <circle
          key={cell}
          cx={((cell % 3) - 1) * 26}
          cy={(Math.floor(cell / 3) - 1) * 26}
          r={9.5}
        />
      ))}
    </g>
  );
}

/** A die the size of the text around it. */
export function DieIcon(die: Die) {
  return (
    <svg class="die-icon" viewBox="-54 -54 108 108" role="img" aria-label={String(die.value)}>
      <Face {...die} />
    </svg>
  );
}

/** What makes a drawn thing a button, or a plain image when there is nothing to do with it. */
function pressable(label: string, onPress?: () => void, pace?: Pace) {
  if (!onPress) return { role: "img" as const, "aria-label": label };
  return {
    role: "button" as const,
    "aria-label": label,
    "data-pace": pace,
    tabindex: 0,
    onPointerDown: (event: Event) => event.stopPropagation(),
    onClick: onPress,
    onKeyDown: (event: KeyboardEvent) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      event.stopPropagation();
      clickByKey(event);
    },
  };
}

interface DiceProps {
  layout: Layout;
  color: Color;
  dice: readonly Die[];
  onTap?: () => void;
}

export function Dice({ layout, color, dice, onTap }: DiceProps) {
  const group = useRef<SVGGElement>(null);
  const values = dice.map((die) => die.value).filter(Boolean);

  useLayoutEffect(() => {
    if (!values.length || !motion()) return;
    group.current?.querySelectorAll(".die").forEach((die, i) => {
      const start = `translate(${70 - i * 30}px, ${i % 2 ? -50 : 60}px) rotate(${i % 2 ? 250 : -200}deg) scale(0.5)`;
      die.animate(
        { transform: [start, "none"] },
        { duration: motion() * 1.3, easing: "cubic-bezier(0.15, 0.8, 0.3, 1)" },
      );
    });
  }, [values.toSorted().join()]);

  const { x, y } = layout.diceCentre(color);
  const size = layout.fieldHeight > 1280 ? 1.3 : 1.04;
  const label = values.length ? t("dice", { values: values.join(", ") }) : t("dice.blank");
  const isSpent = dice.every((die) => die.used);
  const swaps = values.length > 0 && !isSpent;
  return (
    <g ref={group} class="dice" {...pressable(label, onTap, swaps ? "free" : "expected")}>
      {dice.map((die, i) => {
        const offset = (i - (dice.length - 1) / 2) * 116 * size;
        return (
          <g key={i} transform={`translate(${x + offset} ${y}) scale(${size})`}>
            <rect class="touch-area" x={-58} y={-58} width={116} height={116} />
            <Face {...die} />
          </g>
        );
      })}
      {onTap && isSpent && (
        <g class="dice-confirm" transform={`translate(${x} ${y}) scale(${size})`}>
          <circle r={44} />
          <path d="M-19 1l13 14 25-28" />
        </g>
      )}
    </g>
  );
}

interface CubeProps {
  layout: Layout;
  cube: Cube;
  onTap?: () => void;
}

export function DoublingCube({ layout, cube, onTap }: CubeProps) {
  const { value, owner, offeredTo } = cube;
  const { x, y } = offeredTo ? layout.diceCentre(opponent(offeredTo)) : layout.cubeCentre(owner);
  const label = t(offeredTo ? "cube.offered" : (`cube.${owner ?? "centre"}` as const), { value });
  return (
    <g
      class="cube"
      style={{
        transform: `translate(${x}px, ${y}px) scale(${offeredTo ? 1.4 : 1})`,
        transitionDuration: `${motion()}ms`,
      }}
      {...pressable(label, onTap)}
    >
      <rect class="disc-shadow" x={-43} y={-40} width={88} height={88} rx={14} />
      <rect class="cube-face" x={-44} y={-44} width={88} height={88} rx={13} />
      <text font-size={value > 999 ? 30 : value > 99 ? 40 : 54}>{value}</text>
    </g>
  );
}
