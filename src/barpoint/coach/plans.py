"""The kind of game that each side is playing, read off the board."""

from enum import StrEnum

from barpoint import Position
from barpoint.coach.board import (
    ADVANCED,
    BACK,
    BAR,
    BEHIND,
    HOME,
    OFF,
    PRIME,
    THEIR_HOME,
    ZONE,
    Board,
)

PIPS_A_ROLL = 8
# With so many checkers on its two lowest points, a side can neither attack nor contain.
CRASHED = 7
# Home points, checkers on the bar, checkers to attack with and checkers to attack, all told.
BLITZ_FORCE = 16


class Plan(StrEnum):
    """How a side means to win, or to lose less."""

    OPENING = "opening"
    MIDDLE_GAME = "middle-game"
    """No plan has been settled yet."""
    RACE = "race"
    RUNNING = "running"
    """Ahead in the race, with a last checker or a last anchor to bring round."""
    HOLDING = "holding"
    MUTUAL_HOLDING = "mutual-holding"
    BLITZ = "blitz"
    UNDER_ATTACK = "under-attack"
    PRIMING = "priming"
    PRIME_AGAINST_PRIME = "prime-against-prime"
    ESCAPING = "escaping"
    """From a prime, or after a late hit."""
    BACK_GAME = "back-game"
    ACE_POINT = "ace-point"
    LATE_SHOT = "late-shot"
    """Waiting for one without an anchor."""
    CONTAINMENT = "containment"
    BRINGING_HOME = "bringing-home"
    BEARING_OFF = "bearing-off"
    """Against contact."""
    SAVING_GAMMON = "saving-gammon"


WAITING = (Plan.HOLDING, Plan.BACK_GAME, Plan.ACE_POINT, Plan.LATE_SHOT)
"""The plans that win by hitting a shot later."""


def game_plans(position: Position) -> tuple[Plan, Plan]:
    """The mover's plan and the opponent's. It asks no engine, and takes some microseconds."""
    board = Board.of(position)
    return plan_of(board), plan_of(board.other)


def plan_of(board: Board) -> Plan:
    other = board.other
    if not board.contact:
        return Plan.SAVING_GAMMON if _risks_gammon(board) else Plan.RACE
    if _contains(board):
        return Plan.CONTAINMENT
    if _contains(other):
        return Plan.ESCAPING
    if board.rearmost in HOME:
        return Plan.BEARING_OFF
    if _is_back_game(board):
        return Plan.BACK_GAME
    if _is_prime_against_prime(board):
        return Plan.PRIME_AGAINST_PRIME
    if _blitzes(board):
        return Plan.BLITZ
    if _blitzes(other):
        return Plan.UNDER_ATTACK
    if other.rearmost < BACK.start and (waiting := _waiting(board)):
        return waiting
    if board.rearmost < BACK.start and (other.anchors or not other.back_checkers):
        return Plan.BRINGING_HOME if _waiting(other) else _unsettled(board)
    return _unsettled(board)


def _waiting(board: Board) -> Plan | None:
    """Against a side whose back checkers are out."""
    other, anchors = board.other, [p for p in board.anchors if p > board.their_rearmost]
    is_late = other.rearmost <= 13 and other.pips < 110
    if board.lead > 4 or (board.lead > 0 and board.rearmost < BACK.start):
        return None
    if board.rearmost < BACK.start:
        return Plan.HOLDING if board.rearmost in board.points else Plan.LATE_SHOT
    if anchors and anchors[0] < 24:
        return Plan.HOLDING
    if anchors:
        return Plan.ACE_POINT if is_late else None
    return Plan.LATE_SHOT if other.rearmost <= 9 and board.lead < -10 else None


def _unsettled(board: Board) -> Plan:
    other = board.other
    if _primes(board) or (_is_back_game(other) and len(board.prime) >= 3):
        return Plan.PRIMING
    if _primes(other) and other.rearmost not in HOME and not other.mine[OFF]:
        return Plan.ESCAPING
    if _is_back_game(other) and board.rearmost < BACK.start:
        return Plan.BRINGING_HOME
    if board.rearmost < BACK.start and board.lead > 0:
        return Plan.BRINGING_HOME
    if board.rearmost < BACK.start and other.rearmost < BACK.start:
        return Plan.HOLDING
    if all(
        side.has_advanced_anchor and not side.mine[BAR] and side.back_checkers < 4
        for side in (board, other)
    ):
        return Plan.MUTUAL_HOLDING
    if board.has_advanced_anchor and board.lead <= -10 and not other.back_checkers:
        return Plan.HOLDING
    is_last = board.count(BEHIND) == 1 or (
        board.count(BEHIND) == 2 and board.has_advanced_anchor and not other.back_checkers
    )
    if is_last and board.lead >= 10 and not board.mine[BAR] and not other.mine[BAR]:
        return Plan.RUNNING
    sides = board, other
    is_early = all(
        side.pips >= 143
        and side.back_checkers <= 3
        and len(side.blockade) < PRIME
        and len(side.home_points) <= 2
        and side.count(BEHIND)
        for side in sides
    )
    return Plan.OPENING if is_early else Plan.MIDDLE_GAME


def _risks_gammon(board: Board) -> bool:
    other = board.other
    if board.mine[OFF] or board.lead > -20:
        return False
    mine = max((board.crossovers_to_home + 1) / 2, (board.pips_to_home + 5) / PIPS_A_ROLL)
    theirs = max((15 - other.mine[OFF]) / 2, other.pips / PIPS_A_ROLL)
    return mine > theirs - 2


def _contains(board: Board) -> bool:
    """They have been hit with all else home, or nearly."""
    other = board.other
    stragglers = other.count(range(9, BAR + 1))
    is_spent = other.mine[OFF] or other.count((1, 2, 3)) >= 8 or other.count(HOME) >= 13
    if board.count((1, 2)) >= CRASHED and len(board.home_points) < 5:
        return False
    if board.count(BEHIND) > 2 and not other.mine[OFF] and board.lead > -30:
        return False
    is_alone = other.rearmost == BAR or other.rearmost in other.blots
    is_caught = other.rearmost > 13 and is_alone and not other.anchors and stragglers <= 2
    if (
        board.rearmost <= (6 if other.back_checkers else 12)
        or board.mine[OFF] > other.mine[OFF]
        or (board.mine[BAR] and len(other.home_points) >= 5)
    ):
        return False
    is_needed = board.lead < (20 if other.mine[BAR] or len(board.prime) >= PRIME else 0)
    return bool(is_caught and is_spent and (is_needed or other.mine[OFF]))


def _is_back_game(board: Board) -> bool:
    anchors = [p for p in board.anchors if p in THEIR_HOME and p > board.their_rearmost]
    has_hit = board.theirs[BAR] > (len(board.home_points) < PRIME)
    if len(anchors) < 2 or has_hit:
        return False
    # With an advanced anchor, it is a holding game unless the race is hopeless.
    return board.lead <= (-20 if anchors[0] >= ADVANCED else -50)


def _primes(board: Board) -> bool:
    row = board.prime
    if len(row) < PRIME and len(board.points.intersection(range(3, 10))) > PRIME:
        row = board.blockade
    if len(row) < PRIME or row[0] < 2:
        return False
    # On my 4- or 5-point they are holding, not trapped.
    captives = [p for p in range(min(row[0], HOME.stop)) if board.theirs_on(p)]
    return any(point < 4 or board.theirs_on(point) == 1 for point in captives)


def _is_prime_against_prime(board: Board) -> bool:
    """Neither side has an anchor beyond the other's wall, and neither is being closed out."""
    return all(
        len(side.blockade) >= PRIME
        and side.blockade[-1] > HOME[-1]
        and all(BAR - anchor < min(side.blockade[0], 4) for anchor in side.other.anchors)
        and not (side.theirs[BAR] and len(side.home_points) >= 5)
        for side in (board, board.other)
    )


def _blitzes(board: Board) -> bool:
    other, home = board.other, len(board.home_points)
    if other.anchors or not other.mine[BAR]:
        return False
    if board.mine[OFF] or board.rearmost in HOME:
        return False
    if len(board.prime) >= 5 and board.prime[0] > 1 and other.back_checkers == 1:
        return False
    if len(other.home_points) > home or board.mine[BAR] > 1 or (_primes(other) and home < 5):
        return False
    is_done = (
        board.rearmost < ZONE.stop
        and board.count(range(7, BAR)) <= 2
        and other.back_checkers == other.mine[BAR]
    )
    if board.count((1, 2)) >= CRASHED or is_done:
        return False
    force = home + other.mine[BAR] + min(board.count(ZONE), 11) + min(other.back_checkers, 2)
    return (force >= BLITZ_FORCE or other.mine[BAR] > 1) and home >= 2 and board.lead > -15
