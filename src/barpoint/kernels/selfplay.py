"""One game of self-play, turned into lessons for the judge and for the scout."""

import numpy as np

from barpoint.kernels.board import (
    BOARD,
    ROLL_CHANCES,
    ROLL_COUNT,
    ROLLS,
    read_board,
)
from barpoint.kernels.compiler import Array, Record, entry, inline, kernel
from barpoint.kernels.cube import EQUITIES, fit_efficiencies
from barpoint.kernels.features import encode
from barpoint.kernels.outlook import (
    CHANCES,
    LOSE_GAMMON,
    OUTLOOK,
    WIN_GAMMON,
    cubeless_points,
    flip_chances,
)
from barpoint.kernels.plays import MOST_PLAYS, generate
from barpoint.kernels.search import CUBELESS, NARROW, Mind, best_play, is_settled, outlook_of
from barpoint.kernels.vectors import Vector, load, store, where, zeros

LONGEST_GAME = 400
RIVALS = 12

# The judge learns `target` for a code; `spans` is the equity that rides on each efficiency.
LESSON = np.dtype(
    [
        ("code", np.int8, (BOARD,)),
        ("target", np.float32, (OUTLOOK,)),
        ("spans", np.float32, (OUTLOOK,)),
    ]
)
# The scout learns to rank the results of one roll as the judge does.
CHOICE = np.dtype(
    [("codes", np.int8, (RIVALS, BOARD)), ("points", np.float32, (RIVALS,)), ("count", np.int32)]
)
NOTES = np.dtype(
    [
        # By turn: the judge's own chances for the position, and whether the best play led to it.
        ("expected", np.float32, (LONGEST_GAME, OUTLOOK)),
        ("on_policy", np.uint8, (LONGEST_GAME,)),
        ("points", np.float32, (MOST_PLAYS,)),
        ("outlooks", np.float32, (MOST_PLAYS, OUTLOOK)),
    ]
)

# How much of a later surprise is passed back to each earlier turn.
_LAMBDA = 0.7
_RANDOM_PLAYS = 0.02
_SLIPS = 0.12
_SLIP_SIZE = 0.25
_IS_CHANCE = (np.arange(OUTLOOK) < CHANCES).astype(np.int32)


@kernel
def _teach_turn(mind: Mind, money: Record, mover: Vector, opponent: Vector, lesson: Record) -> None:
    """The target is the mean over all 21 rolls, so it holds no luck."""
    outlook, equities = zeros(np.float32, OUTLOOK), zeros(np.float32, EQUITIES)
    for roll in range(ROLL_COUNT):
        _, _, chances, values = best_play(mind, money, 0, CUBELESS, mover, opponent, roll, NARROW)
        outlook += chances * ROLL_CHANCES[roll]
        equities += values * ROLL_CHANCES[roll]
    target, spans = fit_efficiencies(money, outlook, equities)
    store(lesson.code, 0, encode(mover, opponent))
    store(lesson.target, 0, target)
    store(lesson.spans, 0, spans)


@kernel
def _note_choice(results: Array, points: Array, count: int, draw: float, choice: Record) -> None:
    """Keep the best half of the rivals, and fill up with others from anywhere in the list."""
    choice.count = 0
    for rival in range(min(count, RIVALS)):
        pick = int(draw * count + rival * count / RIVALS) % count
        while np.isinf(points[pick]):
            pick = (pick + 1) % count
        if rival < RIVALS // 2:
            for play in range(count):
                pick = play if points[play] > points[pick] else pick
        mover, opponent = read_board(results, pick)
        if not is_settled(mover, opponent):
            store(choice.codes, choice.count, encode(mover, opponent))
            choice.points[choice.count] = points[pick]
            choice.count += 1
        points[pick] = -np.inf


@inline
def _pick(notes: Record, count: int, gammon_biases: Array, draws: Array) -> int:
    """Mostly the best play for this game's idea of gammons; now and then a slip or any play."""
    if draws[0] < _RANDOM_PLAYS:
        return int(draws[1] * count)
    slip = _SLIP_SIZE if draws[0] < _RANDOM_PLAYS + _SLIPS else 0.0
    pick, most = 0, -np.inf
    for play in range(count):
        reply = notes.outlooks[play]
        worth = notes.points[play] + slip * (draws[1] * 1009 * (play + 1) ** 2 % 1)
        worth += gammon_biases[0] * reply[LOSE_GAMMON] - gammon_biases[1] * reply[WIN_GAMMON]
        if worth > most:
            pick, most = play, worth
    return pick


@inline
def _pass_back_surprises(notes: Record, lessons: Array, turns: int) -> None:
    is_chance = load(_IS_CHANCE, 0, OUTLOOK) > 0
    for turn in range(turns - 1, 0, -1):
        if notes.on_policy[turn]:
            found = flip_chances(load(lessons[turn].target, 0, OUTLOOK))
            surprise = found - flip_chances(load(notes.expected, turn, OUTLOOK))
            target = load(lessons[turn - 1].target, 0, OUTLOOK)
            store(
                lessons[turn - 1].target, 0, where(is_chance, target + surprise * _LAMBDA, target)
            )


@entry
def play_game(
    mind: Mind,
    money: Record,
    notes: Record,
    start: Array,
    gammon_biases: Array,
    rolls: Array,
    draws: Array,
    lessons: Array,
    choices: Array,
) -> int:
    """Play until the bear-off tables take over, and say how many lessons and choices that gave.

    `gammon_biases[seat]` is added to the price of that seat's gammons won and lost, as a match
    score would; targets are always for the play that is best without it.
    """
    mover, opponent = read_board(start, 0)
    results = mind.scratch.results
    turn = 0
    while turn < LONGEST_GAME - 1 and not is_settled(mover, opponent):
        _teach_turn(mind, money, mover, opponent, lessons[turn])
        count = generate(mover, opponent, ROLLS[rolls[turn], 0], ROLLS[rolls[turn], 1], results)
        best = 0
        for play in range(count):
            replier, moved = read_board(results, play)
            outlook = outlook_of(mind, replier, moved)
            store(notes.outlooks, play, outlook)
            notes.points[play] = -cubeless_points(outlook)
            best = play if notes.points[play] > notes.points[best] else best
        pick = _pick(notes, count, gammon_biases[turn % 2], draws[turn])
        _note_choice(results, notes.points, count, draws[turn, 2], choices[turn])
        turn += 1
        mover, opponent = read_board(results, pick)
        store(notes.expected, turn, load(notes.outlooks, pick, OUTLOOK))
        notes.on_policy[turn] = pick == best
    _pass_back_surprises(notes, lessons, turn)
    return turn
