"""Playing a position out, with the cube, and with each roll's luck taken out of the result."""

import numpy as np

from barpoint.kernels.bearoff import is_short
from barpoint.kernels.board import ROLL_CHANCES, ROLL_COUNT, read_board
from barpoint.kernels.compiler import Array, Record, entry, inline
from barpoint.kernels.cube import EQUITIES, OPPOSING, after_cube_action, equities_of
from barpoint.kernels.outlook import CHANCES, OUTLOOK, flip_chances, has_lost
from barpoint.kernels.search import NARROW, WIDE, Mind, best_play, is_settled, outlook_of
from barpoint.kernels.vectors import Vector, store, with_lane, zeros

# A result is seat 0's five chances and then its equity.
EQUITY = CHANCES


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


@entry
def roll_out(
    mind: Mind,
    stakes: Record,
    first_seat: int,
    first_lane: int,
    boards: Array,
    rolls: Array,
    results: Array,
) -> None:
    """Play a game for each row of `rolls`. Seat 0, if it starts, has already declined to double."""
    for game in range(len(rolls)):
        mover, opponent = read_board(boards, 0)
        seat, lane = first_seat, first_lane
        luck = result = zeros(np.float32, OUTLOOK)
        for turn in range(rolls.shape[1]):
            may_double = _may_double(stakes, seat, lane) and (turn > 0 or seat == 1)
            cube_is_done = stakes.top_level <= lane % OPPOSING or is_short(mover, opponent)
            is_exact = has_lost(opponent) or (is_settled(mover, opponent) and cube_is_done)
            if is_exact or turn == rolls.shape[1] - 1:
                outlook = outlook_of(mind, mover, opponent)
                equities = equities_of(stakes, seat, outlook)
                if may_double:
                    equities = after_cube_action(stakes, seat, equities)
                result = _result(seat, outlook, equities[lane])
                break

            thrown = rolls[game, turn]
            mean_outlook = outlook = zeros(np.float32, OUTLOOK)
            mean_equities = equities = zeros(np.float32, EQUITIES)
            for roll in range(ROLL_COUNT):
                _, _, chances, values = best_play(
                    mind, stakes, seat, lane, mover, opponent, roll, NARROW
                )
                mean_outlook += chances * ROLL_CHANCES[roll]
                mean_equities += values * ROLL_CHANCES[roll]
                if roll == thrown:
                    outlook, equities = chances, values

            if may_double:
                cash = stakes.prizes[seat, 0, lane % OPPOSING]
                taken = OPPOSING + lane % OPPOSING + 1
                if mean_equities[taken] >= cash >= mean_equities[lane]:
                    result = _result(seat, mean_outlook, cash)
                    break
                if cash > mean_equities[taken] >= mean_equities[lane]:
                    lane = taken

            luck += _result(seat, outlook, equities[lane])
            luck -= _result(seat, mean_outlook, mean_equities[lane])
            mover, opponent, _, _ = best_play(
                mind, stakes, seat, lane, mover, opponent, thrown, WIDE
            )
            seat, lane = 1 - seat, lane ^ OPPOSING
        store(results, game, result - luck)
