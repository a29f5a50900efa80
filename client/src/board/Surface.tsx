import { type Box, centre, type Layout } from "./layout";
import { COLORS, type Color } from "./position";

export const POINTS = Array.from({ length: 24 }, (_, i) => i + 1);

/** The outline of `color`'s `point`. */
export function triangle(layout: Layout, color: Color, point: number): string {
  const area = layout.area({ color, point });
  const low = layout.isLow({ color, point });
  const base = low ? area.y + area.height : area.y;
  const length = Math.min(layout.fieldHeight * 0.425, layout.fieldHeight / 2 - 80);
  const tip = base + (low ? -length : length);
  return `M${area.x + 2} ${base}H${area.x + area.width - 2}L${centre(area).x} ${tip}Z`;
}

function Gradient({ id, radial }: { id: string; radial?: boolean }) {
  const stops = [0, 1].map((offset) => (
    <stop key={offset} offset={offset} class={`${id}-${offset}`} />
  ));
  return radial ? (
    <radialGradient id={id} cx="0.38" cy="0.3" r="0.8">
      {stops}
    </radialGradient>
  ) : (
    <linearGradient id={id} x2="0.25" y2="1">
      {stops}
    </linearGradient>
  );
}

/** Wood grain: fine wavering lines along the points, always the same for one box. */
function grain({ x, y, width, height }: Box, lines: number): string {
  const scatter = (n: number) => ((n * n * 0.618034 + n * 0.414214) % 1) - 0.5;
  return Array.from({ length: lines }, (_, i) => {
    const left = x + 14 + (width - 28) * (scatter(i + lines) + 0.5);
    const sway = 22 * Math.sin(left / 90) + 8 * scatter(i);
    return `M${left} ${y}c${sway} ${height / 3} ${-sway} ${(height * 2) / 3} 0 ${height}`;
  }).join("");
}

/** Two strokes that fake the shadow of a recess; a filter would be redrawn on every frame. */
function Recess({ box }: { box: Box }) {
  const inset = (by: number) => ({
    x: box.x + by,
    y: box.y + by,
    width: box.width - 2 * by,
    height: box.height - 2 * by,
  });
  return (
    <>
      <rect class="recess" {...inset(5)} stroke-width={10} />
      <rect class="recess" {...inset(2)} stroke-width={4} />
      <rect class="recess-lip" {...inset(-1.5)} rx={3} />
    </>
  );
}

/** The empty board: frame, fields, points, bar, trays and numbers. */
export function Surface({ layout, numbersFor }: { layout: Layout; numbersFor: Color | null }) {
  const { width, height, bar } = layout;
  const fields = [layout.field(0), layout.field(1)];
  return (
    <g>
      <defs>
        <Gradient id="board-sheen" />
        <Gradient id="checker-white" radial />
        <Gradient id="checker-black" radial />
      </defs>
      <rect class="frame" width={width} height={height} rx={26} />
      <rect fill="url(#board-sheen)" width={width} height={height} rx={26} />
      {fields.map((box, half) => (
        <rect key={half} class="field-cloth" {...box} />
      ))}
      {POINTS.map((point) => (
        <path
          key={point}
          class={point % 2 ? "point odd" : "point even"}
          d={triangle(layout, layout.bottom, point)}
        />
      ))}
      <path
        class="grain"
        stroke-width={2}
        d={fields.map((box, half) => grain(box, 70 + half)).join("")}
      />
      <path
        class="grain"
        stroke-width={9}
        d={fields.map((box, half) => grain(box, 17 + half)).join("")}
      />
      {fields.map((box, half) => (
        <Recess key={half} box={box} />
      ))}
      <path class="seam" d={`M${centre(bar).x} 0V${height}`} />
      {COLORS.map((color) => (
        <rect key={color} class="tray" {...layout.tray(color)} rx={10} />
      ))}
      {numbersFor &&
        POINTS.map((point) => {
          const place = { color: numbersFor, point };
          const y = layout.isLow(place) ? height - layout.top + 26 : layout.top - 25;
          return (
            <text key={point} class="point-number" x={centre(layout.area(place)).x} y={y}>
              {point}
            </text>
          );
        })}
    </g>
  );
}
