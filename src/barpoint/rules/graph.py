"""Every partial play of a roll at once. A server needs this at each roll, so it must be quick.

A board under way is one integer: a bit for each point on which a blot was hit, and above those a
byte for each of the mover's points, the bar highest. A step is then an addition.
"""

from functools import cache
from itertools import compress
from operator import getitem

from barpoint.rules.position import Position
from barpoint.rules.refusal import Refusal
from barpoint.rules.roll import Roll
from barpoint.rules.step import BAR, HOME, OFF, Side
from barpoint.rules.stepping import Turn, obstacle

_Option = tuple[int, int, int | Refusal]

_HIT_BITS = 32
_ONE_ON = [0, *(1 << _HIT_BITS + 8 * place for place in range(BAR))]
_IS_BLOCK = bytes(count > 1 for count in range(256))


def step_graph(position: Position, roll: Roll) -> list[list[tuple[int, int, int | Refusal]]]:
    """Every partial play at once, for a board that must answer a touch without asking.

    Node 0 is the start. A node lists `(source, die, outcome)` for each point held and each die
    left. The outcome is a refusal, the index of the next node, or 0 when the play is complete.
    """
    opponent, options = position.opponent, _Options(position.opponent)
    start = int.from_bytes(bytes(position.mover[1:]), "little") << _HIT_BITS
    first = Turn(position.mover, opponent, roll.dice)
    nodes: list[list[_Option]] = [[]]
    # The steps that more dice follow: their node, its board, those dice. It grows as it is walked.
    unfinished = [
        (options.on(start, die)[0], nodes[0], start, rest)
        for die, rest in {roll.high: roll.dice[1:], roll.low: roll.dice[:-1]}.items()
    ]
    indexes: dict[tuple[int, tuple[int, ...]], int] = {}
    for steps, node, board, rest in unfinished:
        for source, die, outcome in steps:
            if not outcome:
                target = source - die if source > die else OFF
                after = board - _ONE_ON[source] + _ONE_ON[target]
                if target and opponent[BAR - target]:
                    after |= 1 << target
                if (index := indexes.get((after, rest))) is None:
                    onward, is_open = options.on(after, rest[0])
                    index = indexes[after, rest] = len(nodes) if is_open else 0
                    if is_open and len(rest) == 1:
                        nodes.append(onward)
                    elif is_open:
                        nodes.append([])
                        unfinished.append((onward, nodes[-1], after, rest[1:]))
                # To leave the other of two different dice unplayed is seldom allowed.
                outcome = index or (die != rest[0] and first.refusal(source, die)) or 0
            node.append((source, die, outcome))
    return nodes


class _Options:
    """What stands in a step's way depends only on the die and the mover's rearmost checker."""

    def __init__(self, opponent: Side) -> None:
        # From the mover's bar onwards, and a die's length beyond the last point.
        self._blocks = bytes(opponent[:BAR]).translate(_IS_BLOCK) + bytes(HOME)
        self._rows: dict[tuple[int, int], tuple[list[_Option], list[bool]]] = {}

    def on(self, board: int, die: int) -> tuple[list[_Option], bool]:
        """Each point held, as a last step, and whether any of those steps is open."""
        counts = (board >> _HIT_BITS).to_bytes(BAR)
        last = len(counts.lstrip(b"\0"))
        last = BAR - 1 if HOME < last < BAR else last
        if (rows := self._rows.get((die, last))) is None:
            options, are_open = _either_way(die, last)
            blocks = self._blocks[die:]
            rows = self._rows[die, last] = (
                list(map(getitem, options, blocks)),
                list(map(getitem, are_open, blocks)),
            )
        return list(compress(rows[0], counts)), any(compress(rows[1], counts))


@cache
def _either_way(die: int, last: int) -> tuple[list[list[_Option]], list[list[bool]]]:
    """From the rear, each source's step and whether it is open: to a free point, then a block."""
    free, blocked = (0,) * (BAR + 1), (2,) * (BAR + 1)
    options: list[list[_Option]] = [
        [(source, die, obstacle(side, last, source, die) or 0) for side in (free, blocked)]
        for source in range(BAR, OFF, -1)
    ]
    return options, [[not outcome for _, _, outcome in pair] for pair in options]
