import { describe, expect, test } from "vitest";
import { CHECKER, centre, distanceTo, Layout } from "./layout";
import { applyMoves, BAR, COLORS, OFF, START } from "./position";
import { travels } from "./travel";
import { allPlaces } from "./useGestures";

const layouts = [0.5, 0.85, 1.02, 1.04, 1.3, 2.5].flatMap((aspect) =>
  COLORS.flatMap((bottom) =>
    (["left", "right"] as const).map((home) => ({ aspect, bottom, home })),
  ),
);

describe.each(layouts)("aspect $aspect, $bottom near, home on the $home", (shape) => {
  const layout = new Layout(shape.aspect, shape.bottom, shape.home);
  const places = allPlaces("white");

  test("a touch on any checker falls on its own place and no other", () => {
    for (const place of places) {
      for (let index = 0; index < 15; index++) {
        const at = layout.slot(place, index);
        expect(places.filter((each) => distanceTo(layout.area(each), at) === 0)).toEqual([place]);
      }
    }
  });

  test("the tallest stacks stay clear of the dice", () => {
    const top = layout.slot({ color: "white", point: 6 }, 14);
    expect(Math.abs(top.y - layout.middle)).toBeGreaterThan(CHECKER);
  });

  test("the near player's home board is at the near edge, on the chosen side", () => {
    const { x, y } = centre(layout.area({ color: shape.bottom, point: 1 }));
    expect(y).toBeGreaterThan(layout.middle);
    expect(x < layout.width / 2).toBe(shape.home === "left");
  });

  test("one side's point n is the other's 25 - n", () => {
    for (let point = 1; point <= 24; point++) {
      const other = layout.area({ color: "black", point: 25 - point });
      expect(layout.area({ color: "white", point })).toEqual(other);
    }
  });
});

test("a hit sends two checkers travelling, and bearing off one", () => {
  const split = applyMoves(START, "black", [{ source: 24, target: 20 }]);
  const hit = applyMoves(split, "white", [{ source: 8, target: 5 }]);
  expect(travels(split, hit)).toEqual([
    { color: "white", from: { point: 8, index: 2 }, to: { point: 5, index: 0 } },
    { color: "black", from: { point: 20, index: 0 }, to: { point: BAR, index: 0 } },
  ]);
  const off = applyMoves(START, "white", [{ source: 6, target: OFF }]);
  expect(travels(START, off).map(({ to }) => to)).toEqual([{ point: OFF, index: 0 }]);
});
