import { BAR, type Color, OFF } from "./position";

/** A checker's diameter: the unit of every length here. */
export const CHECKER = 100;

export interface XY {
  x: number;
  y: number;
}

export interface Box extends XY {
  width: number;
  height: number;
}

/** A point, a bar or a tray, in `color`'s numbering. */
export interface Place {
  color: Color;
  point: number;
}

const RAIL = 52;
const BAR_WIDTH = 104;
const TRAY = 104;
const STRIP = 62;
const SHORTEST_FIELD = 1130;
const BAR_STACK = 3;
const SLAB_PITCH = 31;

const clamp = (value: number, low: number, high: number) => Math.min(Math.max(value, low), high);

export const centre = (box: Box): XY => ({ x: box.x + box.width / 2, y: box.y + box.height / 2 });

/**
 * Where everything stands on a board that fills a space of the given shape. In an upright space
 * the trays become strips above and below, which leaves the whole width to the points.
 */
export class Layout {
  readonly upright: boolean;
  readonly width: number;
  readonly height: number;
  /** How many checkers a point shows before the stack gets a count. */
  readonly capacity: number;
  readonly top: number;
  readonly fieldHeight: number;
  readonly bottom: Color;
  private readonly pitch: number;
  private readonly frame: number;
  private readonly mirrored: boolean;

  constructor(aspect: number, bottom: Color, homeSide: "left" | "right") {
    this.bottom = bottom;
    this.mirrored = homeSide === "left";
    this.upright = aspect < 1.03;
    this.frame = this.upright ? 12 : 26;
    this.top = this.upright ? RAIL + STRIP + 12 : RAIL;
    const fixed = 2 * this.frame + BAR_WIDTH + (this.upright ? 0 : TRAY + this.frame);
    const widest = aspect * (SHORTEST_FIELD + 2 * this.top);
    this.pitch = clamp((widest - fixed) / 12, 104, 126);
    this.width = fixed + 12 * this.pitch;
    this.fieldHeight = clamp(this.width / aspect - 2 * this.top, SHORTEST_FIELD, 1700);
    this.height = this.fieldHeight + 2 * this.top;
    this.capacity = this.fieldHeight > 1440 ? 6 : 5;
  }

  private box(x: number, y: number, width: number, height: number): Box {
    return { x: this.mirrored ? this.width - x - width : x, y, width, height };
  }

  get middle(): number {
    return this.height / 2;
  }

  /** The outer boards (0) or the home boards (1). */
  field(half: 0 | 1): Box {
    const x = this.frame + half * (6 * this.pitch + BAR_WIDTH);
    return this.box(x, this.top, 6 * this.pitch, this.fieldHeight);
  }

  get bar(): Box {
    return this.box(this.frame + 6 * this.pitch, this.top, BAR_WIDTH, this.fieldHeight);
  }

  /** The half of the board where `color` throws: the one on that player's right. */
  diceCentre(color: Color): XY {
    return centre(this.field((color === this.bottom) !== this.mirrored ? 1 : 0));
  }

  isLow({ color, point }: Place): boolean {
    return point <= 12 === (color === this.bottom);
  }

  tray(color: Color): Box {
    const low = color === this.bottom;
    if (this.upright) {
      const width = 6 * this.pitch;
      const y = low ? this.height - STRIP - 14 : 14;
      return this.box(this.width - this.frame - width, y, width, STRIP);
    }
    const height = 15 * SLAB_PITCH + 12;
    const y = low ? this.height - this.top - height : this.top;
    return this.box(this.width - this.frame - TRAY, y, TRAY, height);
  }

  /** The area that answers to a touch: a whole half column, or a tray with the rail beside it. */
  area(place: Place): Box {
    const low = this.isLow(place);
    const half = this.fieldHeight / 2;
    const y = low ? this.middle : this.top;
    if (place.point === BAR) return { ...this.bar, y, height: half };
    if (place.point === OFF) {
      const tray = this.tray(place.color);
      return this.upright
        ? { ...tray, y: low ? this.height - this.top : 0, height: this.top }
        : { x: tray.x - this.frame / 2, width: TRAY + this.frame, y, height: half };
    }
    const column = place.point <= 12 ? 12 - place.point : place.point - 13;
    const x = this.frame + column * this.pitch + (column >= 6 ? BAR_WIDTH : 0);
    return this.box(x, y, this.pitch, half);
  }

  stackLimit(point: number): number {
    return point === OFF ? 15 : point === BAR ? BAR_STACK : this.capacity;
  }

  /** The centre of the checker at `index` in a stack; a tall stack's last ones share a slot. */
  slot(place: Place, index: number): XY {
    const row = clamp(index, 0, this.stackLimit(place.point) - 1);
    const inwards = this.isLow(place) ? -1 : 1;
    if (place.point === OFF) {
      const tray = this.tray(place.color);
      const { x, y } = centre(tray);
      if (!this.upright) return { x, y: y + inwards * (row - 7) * SLAB_PITCH };
      return { x: x + (this.mirrored ? 1 : -1) * (row - 7) * ((tray.width - 14) / 15), y };
    }
    const { x } = centre(this.area(place));
    if (place.point === BAR) return { x, y: this.middle - inwards * (row + 1.2) * CHECKER };
    return { x, y: this.middle + inwards * ((row + 0.5) * CHECKER - this.fieldHeight / 2) };
  }

  /** How high up a point's stack `y` lies, from 1. */
  rowAt(y: number): number {
    return Math.max(1, Math.ceil((this.fieldHeight / 2 - Math.abs(y - this.middle)) / CHECKER));
  }

  cubeCentre(owner: Color | null): XY {
    const towards = owner === null ? 0 : owner === this.bottom ? 1 : -1;
    return { x: centre(this.bar).x, y: this.middle + towards * (this.fieldHeight / 2 - 52) };
  }
}

export function distanceTo(box: Box, { x, y }: XY): number {
  return Math.hypot(
    x - clamp(x, box.x, box.x + box.width),
    y - clamp(y, box.y, box.y + box.height),
  );
}
