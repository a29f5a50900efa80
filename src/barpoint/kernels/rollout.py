"""Playing a position out, with the cube, and with each roll's luck taken out of the result."""

from typing import NamedTuple

import numpy as np

from barpoint.kernels.bearoff import is_short
from barpoint.kernels.board import read_board, write_board
from barpoint.kernels.choosing import WIDE, judge_plays
from barpoint.kernels.compiler import Array, Record, entry, inline, kernel
from barpoint.kernels.cube import (
    OPPOSING,
    after_cube_action,
    cubeless_worth,
    for_last_mover,
    once_accepted,
    read_verdict,
)
from barpoint.kernels.mind import MOST_CONTENDERS, Mind, is_settled, verdict_of
from barpoint.kernels.outlook import CHANCES, OUTLOOK, flip_chances, has_lost
from barpoint.kernels.search import last_ply, look_ahead
from barpoint.kernels.vectors import Vector, store, with_lane, zeros

# A result is seat 0's five chances and then its equity.
EQUITY = CHANCES

# In units of the cube: only plays this close to the best, and doubles this close to right, are
# searched.
_CLOSE_PLAY, _CLOSE_DOUBLE = 0.05, 0.2
# Where the opponent will cash, all plays are worth the same: the chances break the tie.
_TIE_BREAK = 1e-3


class Skill(NamedTuple):
    """How the games are played."""

    plies: int
    cube_plies: int
    large: bool


@inline
def _result(seat: int, outlook: Vector, equity: float) -> Vector:
    if seat:
        return with_lane(flip_chances(outlook), EQUITY, -equity)
    return with_lane(outlook, EQUITY, equity)


@inline
def _may_double(stakes: Record, seat: int, lane: int) -> bool:
    """Each double moves to the next level's lane, so the fourth in one game is not made."""
    has_access = lane < OPPOSING - 1 or (stakes.centred and lane == OPPOSING)
    return bool(has_access and stakes.may_double[seat, lane % OPPOSING])


@inline
def _taken(lane: int) -> int:
    return OPPOSING + lane % OPPOSING + 1


@inline
def _lanes(stakes: Record, seat: int, lane: int) -> int:
    return 1 << lane | _may_double(stakes, seat, lane) << _taken(lane)


@inline
def _merit(stakes: Record, seat: int, lane: int, outlook: Vector, equities: Vector) -> float:
    merit: float = equities[lane] / (1 << lane % OPPOSING)
    return merit + _TIE_BREAK * cubeless_worth(stakes, seat, outlook)


@kernel
def _play(
    mind: Mind,
    stakes: Record,
    skill: Skill,
    seat: int,
    lane: int,
    mover: Vector,
    opponent: Vector,
    roll: int,
) -> tuple[Vector, Vector]:
    """The board after the best play."""
    scratch = mind.scratch
    count = judge_plays(mind, stakes, seat, mover, opponent, roll, WIDE)
    merits = scratch.likings
    for play in range(count):
        outlook, equities = read_verdict(scratch.verdicts, play)
        merits[play] = _merit(stakes, seat, lane, outlook, equities)
    contenders, least = 0, -np.inf
    while contenders < min(count, MOST_CONTENDERS if skill.plies or skill.large else 1):
        best = 0
        for play in range(count):
            best = play if merits[play] > merits[best] else best
        if merits[best] < least:
            break
        replier, moved = read_board(scratch.results, best)
        write_board(scratch.contenders, contenders, replier, moved)
        contenders, least = contenders + 1, max(least, merits[best] - _CLOSE_PLAY)
        merits[best] = -np.inf
    best, most = 0, -np.inf
    lanes = _lanes(stakes, 1 - seat, lane ^ OPPOSING)
    for play in range(contenders if contenders > 1 else 0):
        replier, moved = read_board(scratch.contenders, play)
        outlook, equities = look_ahead(
            mind, stakes, 1 - seat, lanes, replier, moved, skill.plies, skill.large
        )
        outlook, equities = for_last_mover(stakes, 1 - seat, outlook, equities)
        merit = _merit(stakes, seat, lane, outlook, equities)
        if merit > most:
            best, most = play, merit
    return read_board(scratch.contenders, best)


@inline
def _gain_by_doubling(stakes: Record, seat: int, lane: int, equities: Vector) -> float:
    cash = stakes.prizes[seat, 0, lane % OPPOSING]
    gain: float = min(once_accepted(stakes, seat, equities)[lane % OPPOSING], cash) - equities[lane]
    return gain


@kernel
def _one_game(
    mind: Mind, stakes: Record, skill: Skill, seat: int, lane: int, boards: Array, rolls: Array
) -> Vector:
    mover, opponent = read_board(boards, 0)
    luck = zeros(np.float32, OUTLOOK)
    for turn in range(len(rolls) + 1):
        may_double = _may_double(stakes, seat, lane) and (turn > 0 or seat == 1)
        lanes, level = _lanes(stakes, seat, lane), lane % OPPOSING
        cube_is_done = stakes.top_level <= level or is_short(mover, opponent)
        is_known = has_lost(opponent) or (is_settled(mover, opponent) and cube_is_done)
        if is_known or turn == len(rolls):
            outlook, equities = verdict_of(mind, stakes, seat, mover, opponent)
            if not is_known:
                plies = max(skill.plies, skill.cube_plies)
                outlook, equities = look_ahead(
                    mind, stakes, seat, lanes, mover, opponent, plies, skill.large
                )
            if may_double:
                equities = after_cube_action(stakes, seat, equities)
            return _result(seat, outlook, equities[lane]) - luck

        mean_outlook, mean_equities = last_ply(mind, stakes, seat, lanes, mover, opponent, False)
        thrown_outlook, thrown_equities = read_verdict(mind.scratch.roll_verdicts, rolls[turn])
        outlook, equities = mean_outlook, mean_equities
        is_close = _gain_by_doubling(stakes, seat, lane, equities) > -_CLOSE_DOUBLE * (1 << level)
        if may_double and is_close and (skill.cube_plies != 1 or skill.large):
            outlook, equities = look_ahead(
                mind, stakes, seat, lanes, mover, opponent, skill.cube_plies, skill.large
            )
        if may_double and _gain_by_doubling(stakes, seat, lane, equities) >= 0:
            cash, lane = stakes.prizes[seat, 0, level], _taken(lane)
            if equities[lane] >= cash:
                return _result(seat, outlook, cash) - luck
            is_beavered = once_accepted(stakes, seat, equities)[level] < equities[lane]
            lane += is_beavered and level + 2 < OPPOSING

        luck += _result(seat, thrown_outlook, thrown_equities[lane])
        luck -= _result(seat, mean_outlook, mean_equities[lane])
        mover, opponent = _play(mind, stakes, skill, seat, lane, mover, opponent, rolls[turn])
        seat, lane = 1 - seat, lane ^ OPPOSING
    return luck  # Never: the last turn returns.


@entry
def roll_out(
    mind: Mind,
    stakes: Record,
    skill: Skill,
    seat: int,
    lane: int,
    boards: Array,
    rolls: Array,
    results: Array,
) -> None:
    """Play a game for each row of `rolls`, and judge it where they end.

    Seat 0, if it starts, has already declined to double.
    """
    for game in range(len(rolls)):
        store(results, game, _one_game(mind, stakes, skill, seat, lane, boards, rolls[game]))
