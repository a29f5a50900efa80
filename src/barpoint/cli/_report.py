"""The HTML report: one file with no script, which asks no other host for anything."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import jinja2

from barpoint.analysis import Analysis, Decision, Label
from barpoint.cli._findings import Findings
from barpoint.rules import BAR, OFF, Color, Play

# A board is 15 columns of this width: six points, the bar, six points, a frame and the tray.
_COLUMN = 24
_HEIGHT = 264
_TALLEST_STACK = 5
_CHART_WIDTH, _CHART_HEIGHT = 800, 140


@dataclass(frozen=True)
class _Checker:
    x: float
    y: float
    color: Color
    count: int | None
    """Written on the top checker of a stack too tall to draw."""


def report(matches: Iterable[Findings]) -> Iterator[str]:
    """In pieces, so that any number of matches takes the memory of one."""
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__ or ""),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template("report.html").generate(
        matches=matches,
        colors=list(Color),
        spot=_spot,
        checkers=_checkers,
        arrows=_arrows,
        chart=_chart,
    )


def _spot(point: int, height: int = 0) -> tuple[float, float]:
    """Where a checker stands on one of the decider's points, whose home is at the bottom right."""
    rise = _COLUMN * (min(height, _TALLEST_STACK - 1) + 0.5)
    if point == OFF:
        return 14 * _COLUMN, _HEIGHT - 2 * _COLUMN
    if point == BAR:
        return 6.5 * _COLUMN, _HEIGHT / 2 - _COLUMN / 2 - rise
    column = point - 13 if point > 12 else 12 - point
    return _COLUMN * (column + (column > 5) + 0.5), rise if point > 12 else _HEIGHT - rise


def _checkers(decision: Decision) -> Iterator[_Checker]:
    for color in Color:
        side = decision.game.position_for(color).mover
        for point in range(1, BAR + 1):
            for height in range(min(side[point], _TALLEST_STACK)):
                x, y = _spot(point, height)
                count = side[point] if height + 1 == _TALLEST_STACK < side[point] else None
                yield _Checker(x, y if color is decision.color else _HEIGHT - y, color, count)


def _arrows(decision: Decision, play: object) -> Iterator[tuple[float, ...]]:
    """Each step, from the top of its stack to the top of the next."""
    stacks = Counter(dict(enumerate(decision.game.position.mover)))
    for step in play.steps if isinstance(play, Play) else ():
        stacks[step.source] -= 1
        yield *_spot(step.source, stacks[step.source]), *_spot(step.target, stacks[step.target])
        stacks[step.target] += 1


def _chart(analysis: Analysis) -> dict[str, object] | None:
    """White's standing after each play, with the games' starts and the blunders."""
    values: list[float] = []
    starts: dict[int, int] = {}
    blunders = []
    for moment in analysis.moments:
        starts.setdefault(moment.place[0], len(values))
        if moment.decision and moment.decision.label is Label.BLUNDER:
            blunders.append(len(values))
        if moment.standing is not None:
            values.append(moment.standing)
    if len(values) < 2:
        return None
    is_match = analysis.record.games[0].start.length is not None
    reach = 2 * max(1, *map(abs, values))
    shares = values if is_match else [0.5 + value / reach for value in values]
    step = _CHART_WIDTH / (len(values) - 1)
    points = [(round(n * step, 1), round(_CHART_HEIGHT * (1 - v), 1)) for n, v in enumerate(shares)]
    return {
        "is_match": is_match,
        "line": " ".join(f"{x},{y}" for x, y in points),
        "starts": [round(index * step, 1) for index in starts.values() if index],
        "blunders": [points[min(index, len(points) - 1)] for index in blunders],
    }
