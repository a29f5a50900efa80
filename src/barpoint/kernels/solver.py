"""Bear-offs solved exactly, with the cube, for any stakes.

Each side has a list of homes, as boards, that starts with the empty one and in which every play
leads to an earlier home. `own[i, j]` is for the seat on roll with home i against home j, and
`other[j, i]` for the other seat. They hold the verdict of the side that has just moved.
"""

import numpy as np

from barpoint.kernels.bearoff import home_index
from barpoint.kernels.board import ROLL_CHANCES, ROLL_COUNT, ROLLS, SIDE, read_board
from barpoint.kernels.compiler import Array, Record, entry, inline
from barpoint.kernels.cube import (
    EQUITIES,
    cubeless_worth,
    equities_of,
    for_last_mover,
    read_verdict,
    write_verdict,
)
from barpoint.kernels.outlook import OUTLOOK, final_outlook
from barpoint.kernels.plays import generate
from barpoint.kernels.vectors import Vector, load, with_lane, zeros

# Four steps from six points, and room to end the list.
MOST_HOME_PLAYS = 128
# An exact outlook has no use for efficiencies, so its last lane holds its cubeless worth.
_WORTH = OUTLOOK - 1


@entry
def list_successors(homes: Array, places: Array, results: Array, successors: Array) -> None:
    """For each home and roll, the places in the list of its results, ending with -1."""
    for home in range(1, len(homes)):
        mover, absent = read_board(homes, home)
        for roll in range(ROLL_COUNT):
            count = generate(mover, absent, ROLLS[roll, 0], ROLLS[roll, 1], results)
            for play in range(count):
                successors[home, roll, play] = places[home_index(load(results, (play, SIDE), SIDE))]
            successors[home, roll, count] = -1


@inline
def _mean_of_best_plays(successors: Array, replies: Array) -> tuple[Vector, Vector]:
    """`replies` are the verdicts on the opponent's home against each of the mover's."""
    mean_outlook, mean_equities = zeros(np.float32, OUTLOOK), zeros(np.float32, EQUITIES)
    for roll in range(ROLL_COUNT):
        best, play = np.uint64(successors[roll, 0]), 1
        equities, most = read_verdict(replies, best)[1], replies[best, _WORTH]
        while successors[roll, play] >= 0:
            result = np.uint64(successors[roll, play])
            equities = max(equities, read_verdict(replies, result)[1])
            best = result if replies[result, _WORTH] > most else best
            most = max(most, replies[result, _WORTH])
            play += 1
        mean_outlook += load(replies, best, OUTLOOK) * ROLL_CHANCES[roll]
        mean_equities += equities * ROLL_CHANCES[roll]
    return mean_outlook, mean_equities


@inline
def _verdict(
    stakes: Record,
    seat: int,
    homes: Array,
    successors: Array,
    home: int,
    waiting: int,
    other: Array,
) -> tuple[Vector, Vector]:
    if waiting == 0 or home == 0:
        outlook = final_outlook(load(homes, home, SIDE))
        return outlook, equities_of(stakes, seat, outlook)
    return _mean_of_best_plays(successors[home], other[waiting])


@entry
def solve(
    stakes: Record,
    seat: int,
    homes: tuple[Array, Array],
    successors: tuple[Array, Array],
    verdicts: tuple[Array, Array],
    mirrored: bool,
) -> None:
    """Fill `own` and `other`. If `mirrored`, the seats are alike and share all three arrays."""
    for own in range(len(homes[0])):
        for other in range(own + 1 if mirrored else len(homes[1])):
            for side in range(2):
                home, waiting = (other, own) if side else (own, other)
                mover = seat ^ side
                outlook, equities = _verdict(
                    stakes, mover, homes[side], successors[side], home, waiting, verdicts[1 - side]
                )
                outlook, equities = for_last_mover(stakes, mover, outlook, equities)
                outlook = with_lane(outlook, _WORTH, cubeless_worth(stakes, 1 - mover, outlook))
                write_verdict(verdicts[side][home], waiting, outlook, equities)


@entry
def read_solution(
    stakes: Record,
    seat: int,
    homes: Array,
    successors: Array,
    other: Array,
    pairs: Array,
    verdicts: Array,
) -> None:
    """For each pair of places, the verdict of the seat on roll if it does not double now."""
    for index in range(len(pairs)):
        outlook, equities = _verdict(
            stakes, seat, homes, successors, pairs[index, 0], pairs[index, 1], other
        )
        write_verdict(verdicts, index, outlook, equities)
