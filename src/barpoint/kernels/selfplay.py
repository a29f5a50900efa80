"""Games of self-play, turned into lessons for a judge and for the scout.

The outlooks behind the targets are left to the caller, in batches, so that any judge can give them.
"""

import numpy as np

from barpoint.kernels.board import (
    BOARD,
    ROLL_CHANCES,
    ROLL_COUNT,
    ROLLS,
    read_board,
    write_board,
)
from barpoint.kernels.compiler import Array, Record, entry, inline, kernel
from barpoint.kernels.cube import (
    EQUITIES,
    after_cube_action,
    equities_of,
    fit_efficiencies,
    flip_equities,
)
from barpoint.kernels.features import REARMOST, encode
from barpoint.kernels.mind import Mind, is_settled, outlook_of
from barpoint.kernels.network import outlook_from, possible_results, scout
from barpoint.kernels.outlook import (
    CHANCES,
    LOSE_BACKGAMMON,
    LOSE_GAMMON,
    OUTLOOK,
    WIN,
    WIN_BACKGAMMON,
    WIN_GAMMON,
    cubeless_points,
    flip_chances,
    made_consistent,
)
from barpoint.kernels.plays import MOST_PLAYS, generate
from barpoint.kernels.vectors import Vector, load, shuffler, store, where, with_lane, zeros

LONGEST_GAME = 400
RIVALS = 12
# Of each roll's results, a look-ahead judges the scout's favourites and the best settled one.
_FAVOURITES, _LOGITS = 4, 2.5
MOST_REPLIES = ROLL_COUNT * (_FAVOURITES + 1)

# A position that was played into and, if `count` is 2, another that the same roll could have given.
# It is `on_policy` if a nearly best play led there from the turn before.
TURN = np.dtype([("boards", np.int8, (2, BOARD)), ("count", np.int32), ("on_policy", np.int32)])
# What a judge should give for a turn's positions: each chance as a share of the one that it is a
# part of, and the efficiencies. `weights` say how much an error in each matters.
LESSON = np.dtype(
    [
        ("codes", np.int8, (2, BOARD)),
        ("targets", np.float32, (2, OUTLOOK)),
        ("weights", np.float32, (2, OUTLOOK)),
        ("count", np.int32),
    ]
)
# The scout learns to rank the results of one roll as the judge does.
CHOICE = np.dtype(
    [("codes", np.int8, (RIVALS, BOARD)), ("points", np.float32, (RIVALS,)), ("count", np.int32)]
)
# The results of one roll, and what the judge and the scout think of them.
NOTES = np.dtype(
    [
        ("results", np.int8, (MOST_PLAYS, BOARD)),
        ("outlooks", np.float32, (MOST_PLAYS, OUTLOOK)),
        ("points", np.float32, (MOST_PLAYS,)),
        ("likings", np.float32, (MOST_PLAYS,)),
    ]
)

# A play this close to the best, in points, still tells how the best would have turned out.
_NEARLY_BEST = 0.04
# Shares of turns on which the play is chosen through a blur, and those blurs in points.
_WILD_PLAYS, _SLIPS = 0.01, 0.12
_ANY_PLAY, _SLIP, _RIVAL_BLUR = 10.0, 0.25, 0.12
_JUDGES_RIVALS = 4
_UNLISTED = -np.inf
_IS_CHANCE = (np.arange(OUTLOOK) < CHANCES).astype(np.int32)

# For each chance, the one that it is a part of. From the second vector comes the chance to lose.
_wholes = shuffler(WIN, WIN, WIN_GAMMON, OUTLOOK + WIN, LOSE_GAMMON, WIN, WIN, WIN)


@kernel
def _ask_scout(mind: Mind, notes: Record, count: int) -> None:
    for play in range(count):
        mover, opponent = read_board(notes.results, play)
        if is_settled(mover, opponent):
            notes.likings[play] = _UNLISTED
        else:
            notes.likings[play] = scout(mind.weights, mind.activations, encode(mover, opponent))


@inline
def _best_listed(notes: Record, worths: Array, count: int) -> int:
    """The result that is worth most among those still listed, or -1."""
    pick, most = -1, -np.inf
    for play in range(count):
        if notes.likings[play] != _UNLISTED and worths[play] > most:
            pick, most = play, worths[play]
    return pick


@kernel
def _note_choice(mind: Mind, notes: Record, count: int, choice: Record) -> None:
    """Keep the judge's best few, and then the scout's, among which its mistakes are."""
    _ask_scout(mind, notes, count)
    for rival in range(RIVALS):
        pick = _best_listed(notes, notes.points if rival < _JUDGES_RIVALS else notes.likings, count)
        if pick < 0:
            break
        mover, opponent = read_board(notes.results, pick)
        store(choice.codes, rival, encode(mover, opponent))
        choice.points[rival], choice.count = notes.points[pick], rival + 1
        notes.likings[pick] = _UNLISTED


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
def _add_unless_settled(turn: Record, boards: Array, index: int) -> bool:
    mover, opponent = read_board(boards, index)
    if is_settled(mover, opponent):
        return False
    write_board(turn.boards, turn.count, mover, opponent)
    turn.count += 1
    return True


@entry
def play_game(
    mind: Mind,
    notes: Record,
    start: Array,
    gammon_biases: Array,
    rolls: Array,
    draws: Array,
    turns: Array,
    choices: Array,
) -> int:
    """Play until the bear-off tables take over, and say how many turns and choices that gave.

    `gammon_biases[seat]` is added to the price of that seat's gammons won and lost, as a match
    score would.
    """
    if not _add_unless_settled(turns[0], start, 0):
        return 0
    for turn in range(LONGEST_GAME - 1):
        mover, opponent = read_board(turns[turn].boards, 0)
        high, low = ROLLS[rolls[turn], 0], ROLLS[rolls[turn], 1]
        count, most = generate(mover, opponent, high, low, notes.results), -np.inf
        for play in range(count):
            replier, moved = read_board(notes.results, play)
            outlook = outlook_of(mind, replier, moved)
            store(notes.outlooks, play, outlook)
            notes.points[play] = -cubeless_points(outlook)
            most = max(most, notes.points[play])
        _note_choice(mind, notes, count, choices[turn])
        biases, draw = gammon_biases[turn % 2], draws[turn]
        blur = _ANY_PLAY if draw[0] < _WILD_PLAYS else _SLIP if draw[0] < _SLIPS else 0.0
        pick = _pick(notes, count, biases, blur, draw[1], -1)
        if not _add_unless_settled(turns[turn + 1], notes.results, pick):
            return turn + 1
        turns[turn + 1].on_policy = notes.points[pick] >= most - _NEARLY_BEST
        if count > 1:
            rival = _pick(notes, count, biases, _RIVAL_BLUR, draw[2], pick)
            _add_unless_settled(turns[turn + 1], notes.results, rival)
    return LONGEST_GAME


@kernel
def _best_settled(mind: Mind, notes: Record, count: int) -> int:
    pick, least = -1, np.inf
    for play in range(count):
        replier, moved = read_board(notes.results, play)
        if is_settled(replier, moved):
            points = cubeless_points(outlook_of(mind, replier, moved))
            if points < least:
                pick, least = play, points
    return pick


@entry
def list_replies(mind: Mind, notes: Record, boards: Array, replies: Array, counts: Array) -> int:
    """List the results worth judging, with their `counts` by board and roll, and in all."""
    listed = 0
    for index in range(len(boards)):
        mover, opponent = read_board(boards, index)
        for roll in range(ROLL_COUNT):
            count = generate(mover, opponent, ROLLS[roll, 0], ROLLS[roll, 1], notes.results)
            _ask_scout(mind, notes, count)
            first, least = listed, -np.inf
            for _ in range(_FAVOURITES):
                pick = _best_listed(notes, notes.likings, count)
                if pick < 0 or notes.likings[pick] < least:
                    break
                least, notes.likings[pick] = max(least, notes.likings[pick] - _LOGITS), _UNLISTED
                store(replies, listed, load(notes.results, pick, BOARD))
                listed += 1
            pick = _best_settled(mind, notes, count)
            if pick >= 0:
                store(replies, listed, load(notes.results, pick, BOARD))
                listed += 1
            counts[index, roll] = listed - first
    return listed


@entry
def average_best_replies(money: Record, outlooks: Array, counts: Array, verdicts: Array) -> None:
    """Each board's outlook and equities as a mean over all 21 rolls, which holds no luck."""
    first = 0
    for index in range(len(counts)):
        mean_outlook, mean_equities = zeros(np.float32, OUTLOOK), zeros(np.float32, EQUITIES)
        for roll in range(ROLL_COUNT):
            best, best_equities = load(outlooks, first, OUTLOOK), zeros(np.float32, EQUITIES) - 1e30
            for reply in range(first, first + counts[index, roll]):
                outlook = load(outlooks, reply, OUTLOOK)
                if cubeless_points(outlook) < cubeless_points(best):
                    best = outlook
                equities = after_cube_action(money, 1, equities_of(money, 1, outlook))
                best_equities = max(best_equities, flip_equities(equities))
            mean_outlook += flip_chances(best) * ROLL_CHANCES[roll]
            mean_equities += best_equities * ROLL_CHANCES[roll]
            first += counts[index, roll]
        store(verdicts, (0, index), mean_outlook)
        store(verdicts, (1, index), mean_equities)


@entry
def encode_unsettled(mind: Mind, boards: Array, codes: Array, outlooks: Array) -> None:
    """Give each settled board its outlook and leave its code empty, and encode the others."""
    for index in range(len(boards)):
        mover, opponent = read_board(boards, index)
        if is_settled(mover, opponent):
            store(outlooks, index, outlook_of(mind, mover, opponent))
        else:
            store(codes, index, encode(mover, opponent))


@entry
def fill_outlooks_from(outputs: Array, codes: Array, outlooks: Array) -> None:
    """The outlooks that a judge's outputs stand for, wherever the code is not empty."""
    for index in range(len(codes)):
        code = load(codes, index, BOARD)
        if code[REARMOST]:
            store(outlooks, index, outlook_from(load(outputs, index, OUTLOOK), code))


@kernel
def _set_target(
    money: Record, lesson: Record, which: int, code: Vector, outlook: Vector, equities: Vector
) -> None:
    """Weigh shares for cross-entropy, and efficiencies by the squared equity riding on them."""
    # A gammon chance above a winning chance near 0 would make the spans enormous.
    outlook, spans = fit_efficiencies(money, made_consistent(outlook), equities)
    is_chance = load(_IS_CHANCE, 0, OUTLOOK) > 0
    wholes = with_lane(where(is_chance, _wholes(outlook, 1 - outlook), 1), WIN, 1)
    gammon, backgammon, lost_gammon, lost_backgammon = possible_results(code)
    factors = with_lane(spans * spans, WIN, 2)
    factors = with_lane(with_lane(factors, WIN_GAMMON, gammon), WIN_BACKGAMMON, backgammon)
    factors = with_lane(factors, LOSE_GAMMON, lost_gammon)
    factors = with_lane(factors, LOSE_BACKGAMMON, lost_backgammon)
    store(lesson.codes, which, code)
    store(lesson.targets, which, outlook / max(wholes, 1e-9))
    store(lesson.weights, which, factors * wholes)


@entry
def fill_lessons(
    money: Record, turns: Array, expected: Array, verdicts: Array, hindsight: float, lessons: Array
) -> None:
    """From the last turn back, correct each verdict by the surprises that came after it.

    `expected` are the judge's own outlooks for the turns' boards. `hindsight` is the share of each
    surprise that is passed back to the turn before: the λ of TD(λ). Both positions of a lesson get
    the same correction, which leaves their difference alone.
    """
    outlook_shift, equities_shift = zeros(np.float32, OUTLOOK), zeros(np.float32, EQUITIES)
    first = len(expected)
    for index in range(len(turns) - 1, -1, -1):
        turn, lesson = turns[index], lessons[index]
        first -= turn.count
        lesson.count = turn.count
        for which in range(turn.count):
            mover, opponent = read_board(turn.boards, which)
            outlook = load(verdicts, (0, first + which), OUTLOOK) + outlook_shift
            equities = load(verdicts, (1, first + which), EQUITIES) + equities_shift
            _set_target(money, lesson, which, encode(mover, opponent), outlook, equities)

        share = hindsight * turn.on_policy
        own, found = load(expected, first, OUTLOOK), load(verdicts, (0, first), OUTLOOK)
        surprise = flip_chances(found + outlook_shift) - flip_chances(own)
        outlook_shift = where(load(_IS_CHANCE, 0, OUTLOOK) > 0, surprise * share, 0)
        # The cube is turned on what is known at the time, not with hindsight.
        undoubled = load(verdicts, (1, first), EQUITIES)
        found = after_cube_action(money, 0, undoubled)
        found += where(found == undoubled, equities_shift, 0)
        surprise = found - after_cube_action(money, 0, equities_of(money, 0, own))
        equities_shift = flip_equities(surprise) * share
