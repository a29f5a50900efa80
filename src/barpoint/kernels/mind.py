"""What a thread thinks with, and its verdict on a position without looking ahead."""

from typing import NamedTuple

import numpy as np

from barpoint.kernels.bearoff import bearoff_outlook, is_short, short_equities
from barpoint.kernels.board import BOARD, ROLL_COUNT, all_home, read_board
from barpoint.kernels.cache import CACHE
from barpoint.kernels.compiler import Array, Record, inline, kernel, new_record
from barpoint.kernels.cube import VERDICT, equities_of, write_verdict
from barpoint.kernels.features import encode
from barpoint.kernels.large import (
    BATCH,
    LARGE_ACTIVATIONS,
    LARGE_WEIGHTS,
    large_outlook,
    run_large,
)
from barpoint.kernels.network import ACTIVATIONS, judge, reset
from barpoint.kernels.outlook import final_outlook, has_lost
from barpoint.kernels.plays import MOST_PLAYS
from barpoint.kernels.vectors import Vector, store

MOST_CONTENDERS = 4

_SCRATCH = np.dtype(
    [
        # By result of the roll in hand.
        ("results", np.int8, (MOST_PLAYS, BOARD)),
        ("verdicts", np.float32, (MOST_PLAYS, VERDICT)),
        # The last ply of a search: the boards for the large judge, and the verdict on each roll.
        ("leaves", np.int8, (BATCH, BOARD)),
        ("leaf_verdicts", np.float32, (BATCH, VERDICT)),
        ("roll_verdicts", np.float32, (ROLL_COUNT, VERDICT)),
        ("contenders", np.int8, (MOST_CONTENDERS, BOARD)),
        ("likings", np.float32, (MOST_PLAYS,)),
        ("leaf_rolls", np.int32, (BATCH,)),
    ]
)


class Mind(NamedTuple):
    """The first four are shared between threads."""

    weights: Record
    large_weights: Record
    bearoffs: Record
    cache: Record
    activations: Record
    large_activations: Record
    scratch: Record


def new_mind(
    weights: Record, bearoffs: Record, cache: Record = None, large_weights: Record = None
) -> Mind:
    """A record that is left out is all zeros, which take no memory until they are used."""
    activations = new_record(ACTIVATIONS)
    reset(activations, weights)
    return Mind(
        weights,
        new_record(LARGE_WEIGHTS) if large_weights is None else large_weights,
        bearoffs,
        new_record(CACHE) if cache is None else cache,
        activations,
        new_record(LARGE_ACTIVATIONS),
        new_record(_SCRATCH),
    )


@inline
def is_settled(mover: Vector, opponent: Vector) -> bool:
    """Whether the outlook is known without a network."""
    return has_lost(opponent) or (all_home(mover) and all_home(opponent))


@inline
def _is_in_short_table(stakes: Record, mover: Vector, opponent: Vector) -> bool:
    at_home = all_home(mover) and all_home(opponent)
    return bool(stakes.unlimited and is_short(mover, opponent) and at_home)


@inline
def is_exact(stakes: Record, mover: Vector, opponent: Vector) -> bool:
    """Whether looking ahead could add nothing."""
    return has_lost(opponent) or _is_in_short_table(stakes, mover, opponent)


@kernel
def outlook_of(mind: Mind, mover: Vector, opponent: Vector) -> Vector:
    if has_lost(opponent):
        return final_outlook(mover)
    if all_home(mover) and all_home(opponent):
        return bearoff_outlook(mind.bearoffs, mover, opponent)
    return judge(mind.weights, mind.activations, encode(mover, opponent))


@kernel
def verdict_of(
    mind: Mind, stakes: Record, seat: int, mover: Vector, opponent: Vector
) -> tuple[Vector, Vector]:
    """For the side on roll, if it does not double now."""
    outlook = outlook_of(mind, mover, opponent)
    if _is_in_short_table(stakes, mover, opponent) and not has_lost(opponent):
        return outlook, short_equities(mind.bearoffs, mover, opponent, stakes.centred > 0)
    return outlook, equities_of(stakes, seat, outlook)


@kernel
def judge_leaves(mind: Mind, stakes: Record, seat: int, count: int) -> None:
    """The large judge's verdicts on the first `count` of the scratch's leaves."""
    leaves: Array = mind.scratch.leaves
    weights, memory, listed = mind.large_weights, mind.large_activations, 0
    for leaf in range(count):
        mover, opponent = read_board(leaves, leaf)
        if not is_settled(mover, opponent):
            store(memory.codes, listed, encode(mover, opponent))
            listed += 1
    run_large(weights, memory, listed)
    listed = 0
    for leaf in range(count):
        mover, opponent = read_board(leaves, leaf)
        if is_settled(mover, opponent):
            outlook, equities = verdict_of(mind, stakes, seat, mover, opponent)
        else:
            outlook = large_outlook(weights, memory, listed)
            equities = equities_of(stakes, seat, outlook)
            listed += 1
        write_verdict(mind.scratch.leaf_verdicts, leaf, outlook, equities)
