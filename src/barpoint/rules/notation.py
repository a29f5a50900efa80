"""Play notation: `bar/22 13/7*/5 8/5(2) 6/off`."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise
from operator import attrgetter

from barpoint.rules.refusal import NotationError
from barpoint.rules.step import BAR, OFF, Step, point_name

_POINT = r"(?:bar|off|b|o|2[0-5]|1[0-9]|[0-9])"
_MOVE = re.compile(rf"({_POINT}(?:/{_POINT}\*?)+)(?:\(([1-4])\))?\*?")
_LOOSE_MARK = re.compile(r" (?=[*(])")
_NAMED = {"bar": BAR, "b": BAR, "off": OFF, "o": OFF}


def read_hops(text: str) -> list[tuple[int, int]]:
    """The `(source, target)` pairs as written. One hop may span several dice."""
    hops: list[tuple[int, int]] = []
    for word in _LOOSE_MARK.sub("", text.lower()).replace(",", " ").split():
        if not (move := _MOVE.fullmatch(word)):
            raise NotationError(
                f"{word[:30]!r} is not a move; write it like 13/8, bar/22, 6/off or 8/5(2)."
            )
        names = move[1].replace("*", "").split("/")
        points = [_NAMED[name] if name in _NAMED else int(name) for name in names]
        hops += list(pairwise(points)) * int(move[2] or 1)
    return hops


def write_steps(steps: Sequence[Step]) -> str:
    """Join each checker's steps, keeping a point on its way only where it hits."""
    paths: list[list[int]] = []
    for step in sorted(steps, key=attrgetter("source"), reverse=True):
        for path in paths:
            # `5/4 4/off` with 6-1 stays apart: `5/off` would look like half a play.
            if path[-1] == step.source and path[0] > step.die:
                path.append(step.target)
                break
        else:
            paths.append([step.source, step.target])

    hits = {step.target for step in steps if step.hit}
    on_the_way = hits - {path[-1] for path in paths}
    for path in paths:
        path[1:-1] = [point for point in path[1:-1] if point in on_the_way]
    words = []
    for (source, *stops), same in groupby(sorted(paths, reverse=True)):
        word, times = point_name(source), len(list(same))
        for stop in stops:
            word += f"/{point_name(stop)}{'*' * (stop in hits)}"
            hits.discard(stop)
        words.append(word if times == 1 else f"{word}({times})")
    return " ".join(words)
