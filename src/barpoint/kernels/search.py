"""Looking ahead through the dice. Inside the tree each reply is the one that looks best at once."""

from typing import NamedTuple

import numpy as np

from barpoint.kernels.bearoff import bearoff_outlook
from barpoint.kernels.board import (
    BOARD,
    ROLL_CHANCES,
    ROLL_COUNT,
    ROLLS,
    all_home,
    read_board,
    write_board,
)
from barpoint.kernels.cache import cache_key, recall, remember
from barpoint.kernels.compiler import Array, Record, entry, inline, kernel, new_record
from barpoint.kernels.cube import (
    EQUITIES,
    OPPOSING,
    after_cube_action,
    equities_of,
    flip_equities,
)
from barpoint.kernels.features import encode
from barpoint.kernels.network import ACTIVATIONS, judge, reset, scout
from barpoint.kernels.outlook import (
    OUTLOOK,
    cubeless_points,
    final_outlook,
    flip_chances,
    has_lost,
)
from barpoint.kernels.plays import MOST_PLAYS, generate
from barpoint.kernels.vectors import Vector, load, store, zeros

# A verdict is an outlook followed by equities.
VERDICT = OUTLOOK + EQUITIES
# In place of a lane of the equities: choose plays by their cubeless points.
CUBELESS = -1

# Which of the scout's favourites the judge sees: at most so many, within so many logits of the top.
NARROW = (4, 2.5)
WIDE = (10, 5.0)

_UNLISTED, _ALWAYS_LISTED = np.float32(-1e30), np.float32(1e30)

_SCRATCH = np.dtype(
    [
        ("results", np.int8, (MOST_PLAYS, BOARD)),
        ("likings", np.float32, (MOST_PLAYS,)),
    ]
)


class Mind(NamedTuple):
    """What one thread needs to think with."""

    weights: Record
    bearoffs: Record
    activations: Record
    scratch: Record


def new_mind(weights: Record, bearoffs: Record) -> Mind:
    activations = new_record(ACTIVATIONS)
    reset(activations, weights)
    return Mind(weights, bearoffs, activations, new_record(_SCRATCH))


@inline
def is_settled(mover: Vector, opponent: Vector) -> bool:
    """Whether the outlook is known without the network."""
    return has_lost(opponent) or (all_home(mover) and all_home(opponent))


@kernel
def outlook_of(mind: Mind, mover: Vector, opponent: Vector) -> Vector:
    if has_lost(opponent):
        return final_outlook(mover)
    if all_home(mover) and all_home(opponent):
        return bearoff_outlook(mind.bearoffs, mover, opponent)
    return judge(mind.weights, mind.activations, encode(mover, opponent))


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
def best_play(
    mind: Mind,
    stakes: Record,
    seat: int,
    lane: int,
    mover: Vector,
    opponent: Vector,
    roll: int,
    shortlist: tuple[int, float],
) -> tuple[Vector, Vector, Vector, Vector]:
    """The board after the best play for the cube state in `lane`, and the mover's verdict on it.

    In each other state of the cube, the equity is that of the best play for that state.
    """
    results = mind.scratch.results
    count = generate(mover, opponent, ROLLS[roll, 0], ROLLS[roll, 1], results)
    if count > 1:
        count = _shortlist(mind, count, *shortlist)
    best, best_worth = 0, -np.inf
    best_outlook, best_equities = zeros(np.float32, OUTLOOK), zeros(np.float32, EQUITIES) - 1e30
    for play in range(count):
        replier, moved = read_board(results, play)
        outlook = outlook_of(mind, replier, moved)
        undoubled = equities_of(stakes, 1 - seat, outlook)
        equities = flip_equities(after_cube_action(stakes, 1 - seat, undoubled))
        worth = -cubeless_points(outlook) if lane == CUBELESS else equities[lane]
        if worth > best_worth:
            best, best_worth, best_outlook = play, worth, outlook
        best_equities = max(best_equities, equities)
    replier, moved = read_board(results, best)
    return replier, moved, flip_chances(best_outlook), best_equities


@kernel
def _after_roll(
    mind: Mind,
    cache: Record,
    stakes: Record,
    seat: int,
    lane: int,
    mover: Vector,
    opponent: Vector,
    roll: int,
    plies: int,
) -> tuple[Vector, Vector]:
    """The mover's verdict after its best play, looking `plies` further rolls ahead."""
    replier, moved, outlook, equities = best_play(
        mind, stakes, seat, lane, mover, opponent, roll, WIDE if plies else NARROW
    )
    if plies == 0 or has_lost(moved):
        return outlook, equities
    seat, lane = 1 - seat, lane ^ OPPOSING
    key = cache_key(stakes, 16 * plies + 2 * lane + seat, replier, moved)
    is_known, outlook, equities = recall(cache, key)
    if is_known:
        return outlook, equities
    outlook, equities = zeros(np.float32, OUTLOOK), zeros(np.float32, EQUITIES)
    for reply in range(ROLL_COUNT):
        chances, values = _after_roll(
            mind, cache, stakes, seat, lane, replier, moved, reply, plies - 1
        )
        outlook += chances * ROLL_CHANCES[reply]
        equities += values * ROLL_CHANCES[reply]
    outlook = flip_chances(outlook)
    equities = flip_equities(after_cube_action(stakes, seat, equities))
    remember(cache, key, outlook, equities)
    return outlook, equities


@entry
def search(
    mind: Mind,
    cache: Record,
    stakes: Record,
    seat: int,
    lane: int,
    boards: Array,
    plies: int,
    first: int,
    last: int,
    verdicts: Array,
) -> None:
    """Fill `verdicts[first:last]` for the side on roll, before its cube action.

    At 0 plies there is a verdict for each board, and otherwise one for each roll of each board.
    """
    for task in range(first, last):
        mover, opponent = read_board(boards, task // ROLL_COUNT if plies else task)
        if plies == 0 or has_lost(opponent):
            outlook = outlook_of(mind, mover, opponent)
            equities = equities_of(stakes, seat, outlook)
        else:
            outlook, equities = _after_roll(
                mind, cache, stakes, seat, lane, mover, opponent, task % ROLL_COUNT, plies - 1
            )
        store(verdicts, task, outlook)
        store(verdicts, (task, OUTLOOK), equities)


@entry
def apply_cube_actions(stakes: Record, seat: int, verdicts: Array) -> None:
    for index in range(len(verdicts)):
        undoubled = load(verdicts, (index, OUTLOOK), EQUITIES)
        store(verdicts, (index, OUTLOOK), after_cube_action(stakes, seat, undoubled))
