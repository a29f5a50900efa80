"""The best play of a roll without looking ahead: the scout shortlists, and the judge decides."""

import numpy as np

from barpoint.kernels.board import ROLLS, read_board, write_board
from barpoint.kernels.compiler import Record, inline, kernel
from barpoint.kernels.cube import (
    EQUITIES,
    cubeless_worth,
    for_last_mover,
    read_verdict,
    write_verdict,
)
from barpoint.kernels.features import encode
from barpoint.kernels.mind import Mind, is_settled, verdict_of
from barpoint.kernels.network import scout
from barpoint.kernels.outlook import OUTLOOK
from barpoint.kernels.plays import generate
from barpoint.kernels.vectors import Vector, load, zeros

# Which of the scout's favourites the judge sees: at most so many, within so many logits of the top.
NARROW = (4, 1.5)
WIDE = (6, 3.5)

# The least gain in equity for which a second play is worth following.
_TELLING_GAIN = 0.004
_UNLISTED, _ALWAYS_LISTED = np.float32(-1e30), np.float32(1e30)


@kernel
def _shortlist(mind: Mind, count: int, most: int, margin: float) -> int:
    """Move the results worth judging to the front, and say how many they are."""
    results, likings = mind.scratch.results, mind.scratch.likings
    top = _UNLISTED
    for play in range(count):
        mover, opponent = read_board(results, play)
        if is_settled(mover, opponent):
            likings[play] = _ALWAYS_LISTED
            most += 1
        else:
            likings[play] = scout(mind.weights, mind.activations, encode(mover, opponent))
            top = max(top, likings[play])
    kept = 0
    for play in range(count):
        mover, opponent = read_board(results, play)
        write_board(results, kept, mover, opponent)
        likings[kept] = likings[play]
        kept += likings[play] >= top - margin
    while kept > most:
        worst = 0
        for play in range(kept):
            worst = play if likings[play] < likings[worst] else worst
        kept -= 1
        mover, opponent = read_board(results, kept)
        write_board(results, worst, mover, opponent)
        likings[worst] = likings[kept]
    return kept


@kernel
def judge_plays(
    mind: Mind,
    stakes: Record,
    seat: int,
    mover: Vector,
    opponent: Vector,
    roll: int,
    shortlist: tuple[int, float],
) -> int:
    """Leave the shortlisted results, and the mover's verdicts on them, in the scratch."""
    results = mind.scratch.results
    count = generate(mover, opponent, ROLLS[roll, 0], ROLLS[roll, 1], results)
    if count > 1:
        count = _shortlist(mind, count, *shortlist)
    for play in range(count):
        replier, moved = read_board(results, play)
        outlook, equities = verdict_of(mind, stakes, 1 - seat, replier, moved)
        outlook, equities = for_last_mover(stakes, 1 - seat, outlook, equities)
        write_verdict(mind.scratch.verdicts, play, outlook, equities)
    return count


@inline
def best_without_cube(mind: Mind, stakes: Record, seat: int, count: int) -> int:
    """The play that the chances follow, so that they do not depend on who has the cube."""
    best, most = 0, -np.inf
    for play in range(count):
        worth = cubeless_worth(stakes, seat, load(mind.scratch.verdicts, play, OUTLOOK))
        if worth > most:
            best, most = play, worth
    return best


@inline
def best_equities(mind: Mind, count: int) -> Vector:
    """In each state of the cube, the equity of the best play for that state."""
    most = zeros(np.float32, EQUITIES) - 1e30
    for play in range(count):
        most = max(most, read_verdict(mind.scratch.verdicts, play)[1])
    return most


@inline
def best_with_cube(mind: Mind, lanes: int, count: int, cubeless_best: int) -> int:
    """The play that gains most in one of the lanes, which are bits, if any gains enough."""
    verdicts = mind.scratch.verdicts
    best, most = cubeless_best, _TELLING_GAIN
    for play in range(count):
        for lane in range(EQUITIES):
            gain = verdicts[play, OUTLOOK + lane] - verdicts[cubeless_best, OUTLOOK + lane]
            if gain > most and lanes >> lane & 1:
                best, most = play, gain
    return best
