import { type Color, type Cube, opponent, pips } from "../../board";
import { t } from "./messages";
import type { Setup } from "./setup";
import "./stage.css";

/** The cube as the board draws it. */
export function cubeOf({ cube, doubled, turn, length, crawford }: Setup): Cube | null {
  if (length === 1 || crawford) return null;
  return doubled ? { ...cube, value: 2 * cube.value, offeredTo: opponent(turn) } : cube;
}

/** The score and the race in one line, with `first` named first. */
export function Situation({ setup, first }: { setup: Setup; first: Color }) {
  const { length, score, board } = setup;
  const second = opponent(first);
  const match = { length: length ?? 0, first: score[first], second: score[second] };
  const parts = [
    length === 1 ? t("oneGame") : length ? t("score", match) : t("unlimited"),
    setup.crawford && t("crawford"),
    setup.jacoby && t("jacoby"),
  ];
  return (
    <small class="situation">
      {parts.filter(Boolean).join(" · ")} · {t("pips")}
      {[first, second].map((color) => (
        <span key={color}>
          <span class={`chip ${color}`} role="img" aria-label={t(color)} /> {pips(board, color)}
        </span>
      ))}
    </small>
  );
}
