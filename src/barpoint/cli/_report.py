"""The HTML report: one file with no script, which asks no other host for anything."""

from collections import Counter
from collections.abc import Iterable, Iterator

import jinja2

from barpoint.analysis import Analysis, Decision, Label
from barpoint.cli._findings import Findings
from barpoint.rules import Color, Play, picture
from barpoint.rules.picture import spot

_CHART_WIDTH, _CHART_HEIGHT = 800, 140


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
        pieces=_board,
        arrows=_arrows,
        chart=_chart,
    )


def _board(decision: Decision) -> str:
    game, color = decision.game, decision.color
    position, owner = game.position_for(color), game.cube.owner
    cube = picture.cube(game.cube.value, owner, color) if game.rules.cube else ""
    return picture.checkers(position.mover, position.opponent, color) + cube


def _arrows(decision: Decision, play: object) -> Iterator[tuple[float, ...]]:
    """Each step, from the top of its stack to the top of the next."""
    stacks = Counter(dict(enumerate(decision.game.position.mover)))
    for step in play.steps if isinstance(play, Play) else ():
        stacks[step.source] -= 1
        yield *spot(step.source, stacks[step.source]), *spot(step.target, stacks[step.target])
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
