"""Looking ahead through the dice. Inside the tree each reply is the one that looks best at once.

Where the cube calls for another reply than the chances do, both are followed. `lanes` are the
states of the cube that the caller will read, as bits. With `large`, the default judge still chooses
the replies, and the large one judges where they end.
"""

import numpy as np

from barpoint.kernels.board import ROLL_CHANCES, ROLL_COUNT, read_board, write_board
from barpoint.kernels.cache import cache_key, recall, remember
from barpoint.kernels.choosing import (
    NARROW,
    WIDE,
    best_equities,
    best_with_cube,
    best_without_cube,
    judge_plays,
)
from barpoint.kernels.compiler import Array, Record, entry, inline, kernel
from barpoint.kernels.cube import (
    EQUITIES,
    OPPOSING,
    after_cube_action,
    for_last_mover,
    read_verdict,
    write_verdict,
)
from barpoint.kernels.large import BATCH
from barpoint.kernels.mind import Mind, is_exact, judge_leaves, verdict_of
from barpoint.kernels.outlook import OUTLOOK, has_lost
from barpoint.kernels.vectors import Vector, load, store, zeros


@inline
def _for_other_side(lanes: int) -> int:
    return lanes >> OPPOSING | (lanes & (1 << OPPOSING) - 1) << OPPOSING


@inline
def _add_leaf(scratch: Record, leaves: int, play: int, roll: int) -> int:
    replier, moved = read_board(scratch.results, play)
    write_board(scratch.leaves, leaves, replier, moved)
    scratch.leaf_rolls[leaves] = roll
    return leaves + 1


@inline
def _ask_large_judge(mind: Mind, stakes: Record, seat: int, leaves: int) -> None:
    scratch = mind.scratch
    judge_leaves(mind, stakes, 1 - seat, leaves)
    for leaf in range(leaves):
        outlook, equities = read_verdict(scratch.leaf_verdicts, leaf)
        outlook, equities = for_last_mover(stakes, 1 - seat, outlook, equities)
        roll = scratch.leaf_rolls[leaf]
        if leaf and roll == scratch.leaf_rolls[leaf - 1]:
            outlook, first_equities = read_verdict(scratch.roll_verdicts, roll)
            equities = max(equities, first_equities)
        write_verdict(scratch.roll_verdicts, roll, outlook, equities)


@kernel
def last_ply(
    mind: Mind, stakes: Record, seat: int, lanes: int, mover: Vector, opponent: Vector, large: bool
) -> tuple[Vector, Vector]:
    """The mean verdict after each roll's best play. Each roll's own is left in the scratch."""
    scratch, leaves = mind.scratch, 0
    for roll in range(ROLL_COUNT):
        count = judge_plays(mind, stakes, seat, mover, opponent, roll, NARROW)
        best = best_without_cube(mind, stakes, seat, count)
        outlook = load(scratch.verdicts, best, OUTLOOK)
        write_verdict(scratch.roll_verdicts, roll, outlook, best_equities(mind, count))
        if large:
            leaves = _add_leaf(scratch, leaves, best, roll)
            rival = best_with_cube(mind, lanes, count, best)
            if rival != best:
                leaves = _add_leaf(scratch, leaves, rival, roll)
    if large:
        _ask_large_judge(mind, stakes, seat, leaves)
    outlook, equities = zeros(np.float32, OUTLOOK), zeros(np.float32, EQUITIES)
    for roll in range(ROLL_COUNT):
        chances, values = read_verdict(scratch.roll_verdicts, roll)
        outlook += chances * ROLL_CHANCES[roll]
        equities += values * ROLL_CHANCES[roll]
    return outlook, equities


@kernel
def _after_roll(
    mind: Mind,
    stakes: Record,
    seat: int,
    lanes: int,
    mover: Vector,
    opponent: Vector,
    roll: int,
    plies: int,
    large: bool,
) -> tuple[Vector, Vector]:
    """The mover's verdict after its best play, looking 1 or more further rolls ahead."""
    count = judge_plays(mind, stakes, seat, mover, opponent, roll, WIDE)
    best = best_without_cube(mind, stakes, seat, count)
    rival = best_with_cube(mind, lanes, count, best)
    boards = read_board(mind.scratch.results, best), read_board(mind.scratch.results, rival)
    found_outlook, found_equities = zeros(np.float32, OUTLOOK), zeros(np.float32, EQUITIES)
    if plies == 0:  # Never: this lets Numba know what the recursion returns.
        return found_outlook, found_equities
    seat, lanes = 1 - seat, _for_other_side(lanes)
    for which in range(1 + (rival != best)):
        replier, moved = boards[which]
        key = cache_key(stakes, ((plies * 2 + large) * 2 + seat) * 256 + lanes, replier, moved)
        is_known, outlook, equities = recall(mind.cache, key)
        if is_exact(stakes, replier, moved):
            outlook, equities = verdict_of(mind, stakes, seat, replier, moved)
        elif not is_known and plies == 1:
            outlook, equities = last_ply(mind, stakes, seat, lanes, replier, moved, large)
        elif not is_known:
            outlook, equities = zeros(np.float32, OUTLOOK), zeros(np.float32, EQUITIES)
            for reply in range(ROLL_COUNT):
                chances, values = _after_roll(
                    mind, stakes, seat, lanes, replier, moved, reply, plies - 1, large
                )
                outlook += chances * ROLL_CHANCES[reply]
                equities += values * ROLL_CHANCES[reply]
        remember(mind.cache, key, outlook, equities)
        outlook, equities = for_last_mover(stakes, seat, outlook, equities)
        if which == 0:
            found_outlook, found_equities = outlook, equities
        found_equities = max(found_equities, equities)
    return found_outlook, found_equities


@kernel
def look_ahead(
    mind: Mind,
    stakes: Record,
    seat: int,
    lanes: int,
    mover: Vector,
    opponent: Vector,
    plies: int,
    large: bool,
) -> tuple[Vector, Vector]:
    """The verdict for the side on roll if it does not double now."""
    if is_exact(stakes, mover, opponent) or (plies == 0 and not large):
        return verdict_of(mind, stakes, seat, mover, opponent)
    if plies == 0:
        write_board(mind.scratch.leaves, 0, mover, opponent)
        judge_leaves(mind, stakes, seat, 1)
        return read_verdict(mind.scratch.leaf_verdicts, 0)
    if plies == 1:
        return last_ply(mind, stakes, seat, lanes, mover, opponent, large)
    outlook, equities = zeros(np.float32, OUTLOOK), zeros(np.float32, EQUITIES)
    for roll in range(ROLL_COUNT):
        chances, values = _after_roll(
            mind, stakes, seat, lanes, mover, opponent, roll, plies - 1, large
        )
        outlook += chances * ROLL_CHANCES[roll]
        equities += values * ROLL_CHANCES[roll]
    return outlook, equities


@entry
def search(
    mind: Mind,
    stakes: Record,
    seat: int,
    lanes: int,
    boards: Array,
    plies: int,
    large: bool,
    first: int,
    last: int,
    verdicts: Array,
) -> None:
    """Do tasks `first` to `last`, for the side on roll before its cube action.

    At 0 plies there is a verdict for each board, and otherwise one for each roll of each board.
    A task is a board up to 1 ply, and from 2 plies one roll of a board.
    """
    scratch = mind.scratch
    for task in range(first, last):
        mover, opponent = read_board(boards, task if plies < 2 else task // ROLL_COUNT)
        if plies == 0 and large:
            leaf = (task - first) % BATCH
            write_board(scratch.leaves, leaf, mover, opponent)
            if leaf == BATCH - 1 or task == last - 1:
                judge_leaves(mind, stakes, seat, leaf + 1)
                for done in range(leaf + 1):
                    outlook, equities = read_verdict(scratch.leaf_verdicts, done)
                    write_verdict(verdicts, task - leaf + done, outlook, equities)
        elif plies == 1:
            if not has_lost(opponent):
                last_ply(mind, stakes, seat, lanes, mover, opponent, large)
            for roll in range(ROLL_COUNT):
                outlook, equities = read_verdict(scratch.roll_verdicts, roll)
                if has_lost(opponent):
                    outlook, equities = verdict_of(mind, stakes, seat, mover, opponent)
                write_verdict(verdicts, task * ROLL_COUNT + roll, outlook, equities)
        else:
            if plies == 0 or has_lost(opponent):
                outlook, equities = verdict_of(mind, stakes, seat, mover, opponent)
            else:
                outlook, equities = _after_roll(
                    mind, stakes, seat, lanes, mover, opponent, task % ROLL_COUNT, plies - 1, large
                )
            write_verdict(verdicts, task, outlook, equities)


@entry
def apply_cube_actions(stakes: Record, seat: int, verdicts: Array) -> None:
    for index in range(len(verdicts)):
        undoubled = load(verdicts, (index, OUTLOOK), EQUITIES)
        store(verdicts, (index, OUTLOOK), after_cube_action(stakes, seat, undoubled))
