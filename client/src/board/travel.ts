import { BAR, type Checkers, COLORS, type Color, countAt } from "./position";

/** A checker's seat: its point and its height in the stack there. */
export interface Seat {
  point: number;
  index: number;
}

export interface Travel {
  color: Color;
  from: Seat;
  to: Seat;
}

/** Which checkers must travel to turn one position into another, rearmost first. */
export function travels(before: Checkers, after: Checkers): Travel[] {
  return COLORS.flatMap((color) => {
    const left: Seat[] = [];
    const arrived: Seat[] = [];
    for (let point = BAR; point >= 0; point--) {
      const was = countAt(before, color, point);
      const is = countAt(after, color, point);
      for (let index = was - 1; index >= is; index--) left.push({ point, index });
      for (let index = was; index < is; index++) arrived.push({ point, index });
    }
    return arrived.flatMap((to, i) => (left[i] ? [{ color, from: left[i], to }] : []));
  });
}
