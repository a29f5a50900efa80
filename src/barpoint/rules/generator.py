"""Every legal outcome of a roll, quickly.

A board under way is one integer: a byte for each of the mover's 26 counts, and above those a bit
for each point on which a blot was hit. A step is then an addition, and equal results are equal
keys.
"""

from collections.abc import Iterator

from barpoint.rules.roll import Roll
from barpoint.rules.step import BAR, CHECKERS, HOME, OFF, STEPS, Side, Step

_HITS = 8 * 26
_COUNTS = (1 << _HITS) - 1

_Boards = dict[int, tuple[Step, ...]]

# By die and source: the target, what the step adds to the board, the step, and the step as a hit.
_STEPS = [
    [(step.target, (1 << 8 * step.target) - (1 << 8 * step.source), step, hit) for step, hit in row]
    for row in STEPS
]


def _spread(boards: _Boards, die: int, facing: Side, *, descending: bool = False) -> _Boards:
    """The boards one step further. `facing` counts the opponent on the mover's points."""
    found: _Boards = {}
    table = _STEPS[die]
    for board, steps in boards.items():
        counts = (board & _COUNTS).to_bytes(26, "little")
        rearmost = len(counts.rstrip(b"\0")) - 1
        # The steps of a double commute, so one order of them is enough.
        first = min(rearmost, steps[-1].source) if descending and steps else rearmost
        for source in range(first, BAR - 1 if rearmost == BAR else OFF, -1):
            if not counts[source]:
                continue
            target, change, step, hitting_step = table[source]
            after = board + change
            if target == OFF:
                if rearmost > HOME or (die > source and source != rearmost):
                    break
            elif opposing := facing[target]:
                if opposing > 1:
                    continue
                if not board >> _HITS + target & 1:
                    after, step = after | 1 << _HITS + target, hitting_step
            if after not in found:
                found[after] = (*steps, step)
    return found


def _legal_boards(start: _Boards, roll: Roll, facing: Side) -> _Boards:
    if roll.is_double:
        boards = start
        for _ in range(4):
            boards = _spread(boards, roll.high, facing, descending=True) or boards
        return boards
    high = _spread(start, roll.high, facing)
    low = _spread(start, roll.low, facing)
    both = _spread(high, roll.low, facing)
    for board, steps in _spread(low, roll.high, facing).items():
        # Where one die takes the last checker off, that is the plain way to write it.
        both.setdefault(board, high.get(board, steps) if board & 0xFF == CHECKERS else steps)
    return both or high or low or start


def outcomes(
    mover: Side, opponent: Side, roll: Roll
) -> Iterator[tuple[tuple[Step, ...], Side, Side]]:
    """For each distinct legal result: steps that reach it, and both sides afterwards."""
    start: _Boards = {int.from_bytes(bytes(mover), "little"): ()}
    opponent_after = {0: opponent}
    for board, steps in _legal_boards(start, roll, opponent[::-1]).items():
        hits = board >> _HITS
        if hits not in opponent_after:
            counts = list(opponent)
            for step in steps:
                counts[BAR - step.target] -= step.hit
                counts[BAR] += step.hit
            opponent_after[hits] = tuple(counts)
        yield steps, tuple((board & _COUNTS).to_bytes(26, "little")), opponent_after[hits]
