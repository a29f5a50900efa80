"""One game of self-play, turned into lessons for the judge and for the scout."""

import numpy as np

from barpoint.kernels.board import (
    BOARD,
    ROLL_CHANCES,
    ROLL_COUNT,
    ROLLS,
    read_board,
)
from barpoint.kernels.compiler import Array, Record, entry, kernel
from barpoint.kernels.cube import (
    EQUITIES,
    after_cube_action,
    equities_of,
    fit_efficiencies,
    flip_equities,
)
from barpoint.kernels.features import encode
from barpoint.kernels.outlook import (
    CHANCES,
    LOSE_GAMMON,
    OUTLOOK,
    WIN_GAMMON,
    cubeless_points,
    flip_chances,
    made_consistent,
)
from barpoint.kernels.plays import MOST_PLAYS, generate
from barpoint.kernels.search import (
    CUBELESS,
    NARROW,
    VERDICT,
    Mind,
    best_play,
    is_settled,
    outlook_of,
)
from barpoint.kernels.vectors import Vector, load, store, where, zeros

LONGEST_GAME = 400
RIVALS = 12

# A position that was played into and, if `count` is 2, another that the same roll could have given.
# `spans` is the equity that rides on each efficiency.
LESSON = np.dtype(
    [
        ("codes", np.int8, (2, BOARD)),
        ("targets", np.float32, (2, OUTLOOK)),
        ("spans", np.float32, (2, OUTLOOK)),
        ("count", np.int32),
    ]
)
# The scout learns to rank the results of one roll as the judge does.
CHOICE = np.dtype(
    [("codes", np.int8, (RIVALS, BOARD)), ("points", np.float32, (RIVALS,)), ("count", np.int32)]
)
NOTES = np.dtype(
    [
        # By turn: the look-aheads, the judge's own outlook, and whether a best play led there.
        ("verdicts", np.float32, (LONGEST_GAME, 2, VERDICT)),
        ("expected", np.float32, (LONGEST_GAME, OUTLOOK)),
        ("on_policy", np.uint8, (LONGEST_GAME,)),
        ("points", np.float32, (MOST_PLAYS,)),
        ("outlooks", np.float32, (MOST_PLAYS, OUTLOOK)),
    ]
)

# A play this close to the best, in points, still tells how the best would have turned out.
_NEARLY_BEST = 0.04
# Shares of turns on which the play is chosen through a blur, and those blurs in points.
_WILD_PLAYS, _SLIPS = 0.01, 0.12
_ANY_PLAY, _SLIP, _RIVAL_BLUR = 10.0, 0.25, 0.12
_IS_CHANCE = (np.arange(OUTLOOK) < CHANCES).astype(np.int32)


@kernel
def _look_ahead(
    mind: Mind, money: Record, mover: Vector, opponent: Vector, lesson: Record, verdicts: Array
) -> None:
    """Add a position to a lesson, with the mean over all 21 rolls, which holds no luck."""
    outlook, equities = zeros(np.float32, OUTLOOK), zeros(np.float32, EQUITIES)
    for roll in range(ROLL_COUNT):
        _, _, chances, values = best_play(mind, money, 0, CUBELESS, mover, opponent, roll, NARROW)
        outlook += chances * ROLL_CHANCES[roll]
        equities += values * ROLL_CHANCES[roll]
    store(lesson.codes, lesson.count, encode(mover, opponent))
    store(verdicts, lesson.count, outlook)
    store(verdicts, (lesson.count, OUTLOOK), equities)
    lesson.count += 1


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


@kernel
def _pick(
    notes: Record, count: int, gammon_biases: Array, blur: float, draw: float, taken: int
) -> int:
    """The play other than `taken` that looks best through this much blur, or -1."""
    pick, most = -1, -np.inf
    for play in range(count):
        reply = notes.outlooks[play]
        worth = notes.points[play] + blur * (draw * 1009 * (play + 1) ** 2 % 1)
        worth += gammon_biases[0] * reply[LOSE_GAMMON] - gammon_biases[1] * reply[WIN_GAMMON]
        if worth > most and play != taken:
            pick, most = play, worth
    return pick


@kernel
def _set_targets(
    money: Record, notes: Record, lessons: Array, turns: int, hindsight: float
) -> None:
    """From the last turn back, correct each look-ahead by the surprises that came after it.

    Both positions of a lesson get the same correction, which leaves their difference alone.
    """
    nothing = zeros(np.float32, OUTLOOK)
    outlook_shift, equities_shift = nothing, nothing
    for turn in range(turns - 1, -1, -1):
        lesson, verdicts = lessons[turn], notes.verdicts[turn]
        for which in range(lesson.count):
            # A gammon chance above a winning chance near 0 would make the spans enormous.
            outlook = made_consistent(load(verdicts, which, OUTLOOK) + outlook_shift)
            equities = load(verdicts, (which, OUTLOOK), EQUITIES) + equities_shift
            target, spans = fit_efficiencies(money, outlook, equities)
            store(lesson.targets, which, target)
            store(lesson.spans, which, spans)

        share = hindsight * notes.on_policy[turn]
        expected, found = load(notes.expected, turn, OUTLOOK), load(verdicts, 0, OUTLOOK)
        surprise = flip_chances(found + outlook_shift) - flip_chances(expected)
        outlook_shift = where(load(_IS_CHANCE, 0, OUTLOOK) > 0, surprise * share, 0)
        # The cube is turned on what is known at the time, not with hindsight.
        undoubled = load(verdicts, (0, OUTLOOK), EQUITIES)
        found = after_cube_action(money, 0, undoubled)
        found += where(found == undoubled, equities_shift, 0)
        surprise = found - after_cube_action(money, 0, equities_of(money, 0, expected))
        equities_shift = flip_equities(surprise) * share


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
    hindsight: float,
) -> int:
    """Play until the bear-off tables take over, and say how many lessons and choices that gave.

    `gammon_biases[seat]` is added to the price of that seat's gammons won and lost, as a match
    score would; targets are always for the play that is best without it. `hindsight` is the
    share of each surprise that is passed back to the turn before: the λ of TD(λ).
    """
    mover, opponent = read_board(start, 0)
    results = mind.scratch.results
    turn, rival = 0, -1
    while turn < LONGEST_GAME - 1 and not is_settled(mover, opponent):
        replier, moved = read_board(results, max(rival, 0))
        _look_ahead(mind, money, mover, opponent, lessons[turn], notes.verdicts[turn])
        if rival >= 0 and not is_settled(replier, moved):
            _look_ahead(mind, money, replier, moved, lessons[turn], notes.verdicts[turn])
        count = generate(mover, opponent, ROLLS[rolls[turn], 0], ROLLS[rolls[turn], 1], results)
        best = 0
        for play in range(count):
            replier, moved = read_board(results, play)
            outlook = outlook_of(mind, replier, moved)
            store(notes.outlooks, play, outlook)
            notes.points[play] = -cubeless_points(outlook)
            best = play if notes.points[play] > notes.points[best] else best
        biases, draw = gammon_biases[turn % 2], draws[turn]
        blur = _ANY_PLAY if draw[0] < _WILD_PLAYS else _SLIP if draw[0] < _SLIPS else 0.0
        pick = _pick(notes, count, biases, blur, draw[1], -1)
        rival = _pick(notes, count, biases, _RIVAL_BLUR, draw[2], pick)
        notes.on_policy[turn + 1] = notes.points[pick] >= notes.points[best] - _NEARLY_BEST
        _note_choice(results, notes.points, count, draw[2], choices[turn])
        turn += 1
        mover, opponent = read_board(results, pick)
        store(notes.expected, turn, load(notes.outlooks, pick, OUTLOOK))
    _set_targets(money, notes, lessons, turn, hindsight)
    return turn
