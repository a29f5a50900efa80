"""The board as SVG, with no style sheet, so that it looks the same wherever it is embedded."""

from collections.abc import Iterator

from barpoint.rules.color import Color
from barpoint.rules.step import BAR, OFF, Side

# A board is 15 columns of this width: six points, the bar, six points, a frame and the tray.
_COLUMN = 24
_HEIGHT = 264
_TRAY = 14 * _COLUMN
_TALLEST_STACK = 5
_FILLS = {Color.WHITE: "#f6efe0", Color.BLACK: "#2b2622"}
_EDGES = {Color.WHITE: "#8b7d66", Color.BLACK: "#0d0b09"}
_LIGHT = _FILLS[Color.WHITE]


def framed(board: str, above: str, below: str) -> str:
    """A whole image of what `checkers` and the others draw, between two lines of our own words."""
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-8 -36 368 336" width="460" height="420"'
        f' role="img"><title>{below}. {above}.</title>'
        '<rect x="-8" y="-36" width="368" height="336" rx="8" fill="#3f2e1f"/>'
        f"{board}{_text(176, -22, above, _LIGHT, 9)}{_text(176, 293, below, _LIGHT, 9)}</svg>"
    )


def checkers(near: Side, far: Side, color: Color, off: str = "off") -> str:
    """The board as `color` sees it, whose side is `near` and whose home is at the bottom right."""
    sides = _side(near, color, True, off), _side(far, color.opponent, False, off)
    return "".join([*_points(), *sides[0], *sides[1]])


def cube(value: int, owner: Color | None, near: Color) -> str:
    y = {near: 251, None: 132, near.opponent: 13}[owner]
    return _square(_TRAY, y, value, Color.WHITE)


def dice(high: int, low: int, color: Color) -> str:
    return _square(226, _HEIGHT / 2, high, color) + _square(254, _HEIGHT / 2, low, color)


def spot(point: int, height: int = 0) -> tuple[float, float]:
    """Where a checker stands on one of the near side's points."""
    rise = _COLUMN * (min(height, _TALLEST_STACK - 1) + 0.5)
    if point == OFF:
        return _TRAY, _HEIGHT - 2 * _COLUMN
    if point == BAR:
        return 6.5 * _COLUMN, _HEIGHT / 2 - _COLUMN / 2 - min(rise, 4.5 * _COLUMN)
    column = point - 13 if point > 12 else 12 - point
    return _COLUMN * (column + (column > 5) + 0.5), rise if point > 12 else _HEIGHT - rise


def _points() -> Iterator[str]:
    yield '<rect x="-8" y="-16" width="368" height="296" rx="8" fill="#57402c"/>'
    yield '<path d="M0 0h144v264H0zM168 0h144v264H168z" fill="#ecdcb9"/>'
    for point in range(1, BAR):
        x, (base, length, label) = spot(point)[0], (0, 110, -4) if point > 12 else (264, -110, 275)
        fill = "#b98f62" if point % 2 else "#d5bb8d"
        yield f'<path d="M{x - 12:g} {base}h24l-12 {length}z" fill="{fill}"/>'
        yield _text(x, label, point, _LIGHT, 9)


def _side(side: Side, color: Color, is_near: bool, off: str) -> Iterator[str]:
    yield f'<g fill="{_FILLS[color]}" stroke="{_EDGES[color]}">'
    counts = []
    for point in range(1, BAR + 1):
        for height in range(min(side[point], _TALLEST_STACK)):
            x, y = spot(point, height)
            y = y if is_near else _HEIGHT - y
            yield f'<circle cx="{x:g}" cy="{y:g}" r="11"/>'
            if height + 1 == _TALLEST_STACK < side[point]:
                counts.append(_text(x, y + 4, side[point], _FILLS[color.opponent], 11))
    yield "</g>"
    yield from counts
    if side[OFF]:
        yield _text(_TRAY, 196 if is_near else 76, f"{side[OFF]} {off}", _LIGHT, 9)


def _square(x: float, y: float, number: int, color: Color) -> str:
    return (
        f'<rect x="{x - 11:g}" y="{y - 11:g}" width="22" height="22" rx="4"'
        f' fill="{_FILLS[color]}" stroke="{_EDGES[color]}"/>'
    ) + _text(x, y + 4, number, _FILLS[color.opponent], 11 if number < 1000 else 7)


def _text(x: float, y: float, words: object, fill: str, size: int) -> str:
    return (
        f'<text x="{x:g}" y="{y:g}" fill="{fill}" font-size="{size}" font-weight="600"'
        f' font-family="sans-serif" text-anchor="middle">{words}</text>'
    )
