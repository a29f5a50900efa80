"""What each sentence about the cube asserts.

An asset is a fact about a side, `s`, and is worded twice: for that side and for its opponent.
Other sentences get the case `c`, with `you` and `them` as the reader understands those words.
"""

from dataclasses import replace
from functools import cache

from barpoint import ByColor, Crawford, Roll
from barpoint.evaluation import CubeAction
from tests.coach.games import QUICK

BACK = range(18, 25)


def _own(v):
    """The phrase's point, in the numbering of the side that has the asset."""
    return v.point if v.is_yours else 25 - v.point


def _lengthening(s):
    return s.making([p for p in (s.row.start - 1, s.row.stop) if p > min(s.their_checkers)])


ASSETS = {
    (
        "the race is close ({n} pips to {m})",
        "the race is close ({m} pips to {n})",
    ): lambda s, v: (v.n, v.m) == s.position.pips and abs(s.lead) <= 5,
    (
        "they have {n} blots ahead of your checkers",
        "you have {n} blots ahead of their checkers",
    ): lambda s, v: v.n == sum(25 - blot < max(s.checkers) for blot in s.other.blots),
    ("you have already borne off {n} checkers", "they have already borne off {n} checkers"): (
        lambda s, v: s.mine[0] == v.n > 1
    ),
    (
        "you lead the race by {n} pip ({leader} to {trailer})",
        "they lead the race by {n} pip ({leader} to {trailer})",
    ): lambda s, v: (v.leader, v.trailer) == s.position.pips and v.n == s.lead > 0,
    (
        "they have a checker on the bar against your {points} home points",
        "you have a checker on the bar against their {points} home points",
    ): lambda s, v: (s.theirs[0], s.home) == (v.n, v.points),
    (
        "your home board is stronger ({n} points to {m})",
        "their home board is stronger ({n} points to {m})",
    ): lambda s, v: v.n == s.home > s.other.home == v.m,
    (
        "you have {n} home points ready in case you hit a shot",
        "they have {n} home points ready in case they hit a shot",
    ): lambda s, v: s.home == v.n and not s.position.is_race,
    (
        "your prime of {length} points holds back {n} of their checkers",
        "their prime of {length} points holds back {n} of your checkers",
    ): lambda s, v: (
        len(s.row) == v.length and v.n == sum(c < s.row.start for c in s.their_checkers)
    ),
    (
        "your anchors give you good chances of a late hit",
        "their anchors give them good chances of a late hit",
    ): lambda s, v: len(s.points & set(BACK)) > 1,
    (
        "you hold an anchor on {point}",
        "they hold an anchor on {point}",
    ): lambda s, v: _own(v) in s.points & set(BACK),
    (
        "your back checkers have escaped",
        "their back checkers have escaped",
    ): lambda s, v: not s.beyond(18) and s.other.beyond(19),
    (
        "they still have a checker to get out of your home board",
        "you still have a checker to get out of their home board",
    ): lambda s, v: s.other.beyond(19) == v.n > 0,
    (
        "you threaten to hit on {point} with {rolls}",
        "they threaten to hit on {point} with {rolls}",
    ): (lambda s, v: s.hitting([_own(v)]) == v.rolls),
    ("you can lengthen your prime with {rolls}", "they can lengthen their prime with {rolls}"): (
        lambda s, v: _lengthening(s) == v.rolls
    ),
    (
        "you can run your last back checker with {rolls}",
        "they can run their last back checker with {rolls}",
    ): lambda s, v: s.beyond(19) == 1 and s.running() == v.rolls,
    ("they must leave a blot with {rolls}", "you must leave a blot with {rolls}"): (
        lambda s, v: s.other.forced_blots() == v.rolls
    ),
    (
        "you may pick up another checker on {point}",
        "they may pick up another checker on {point}",
    ): lambda s, v: s.theirs[_own(v)] == 1 and s.beyond(_own(v)) and s.other.beyond(18),
    (
        "they have {n} checkers out of play on their three lowest points",
        "you have {n} checkers out of play on your three lowest points",
    ): lambda s, v: sum(checker <= 3 for checker in s.other.checkers) == v.n,
    ("they have {n} checkers back", "you have {n} checkers back"): lambda s, v: (
        s.other.beyond(18) == v.n
    ),
    (
        "their rearmost checkers have still to get past your mid-point",
        "your rearmost checkers have still to get past their mid-point",
    ): lambda s, v: 13 in s.points and s.other.beyond(13) > 1,
    ("they are on the bar", "you are on the bar"): lambda s, v: s.theirs[0] == v.n,
    (
        "you hold four points out of five in front of their back checkers",
        "they hold four points out of five in front of your back checkers",
    ): lambda s, v: any(
        len(s.points & set(range(low, low + 5))) == 4 for low in range(min(s.their_checkers) + 1, 7)
    ),
    (
        "they have {n} outside points still to clear",
        "you have {n} outside points still to clear",
    ): lambda s, v: v.n == sum(p > max(6, 25 - max(s.checkers)) for p in s.other.points),
    (
        "you threaten to attack their blot on {point}",
        "they threaten to attack your blot on {point}",
    ): lambda s, v: _own(v) <= 6 and s.hitting([_own(v)]) >= 18,
    ("they have yet to build a home board", "you have yet to build a home board"): lambda s, v: (
        s.other.home <= 1
    ),
    (
        "they have a blot at home still to cover",
        "you have a blot at home still to cover",
    ): lambda s, v: min(s.other.blots) <= 6,
    (
        "their last checker has still to get past you",
        "your last checker has still to get past them",
    ): lambda s, v: max(s.other.checkers) in s.other.blots and not s.position.is_race,
    (
        "they are running out of spare moves while stuck in your board",
        "you are running out of spare moves while stuck in their board",
    ): lambda s, v: (
        s.other.beyond(19) >= 2
        and s.other.home >= 4
        and s.other.beyond(10) - s.other.beyond(19) <= 2
    ),
}


def _is_last_roll(doubler, rolls):
    finishing = [side.rolls(lambda play: play.result.is_over) for side in (doubler, doubler.other)]
    return finishing == [rolls, 36]


def _answer(taker, c, v, takes):
    # The figures must agree with the advice, short of rounding.
    margin = (v.chance.share - v.needed.share) * (1 if takes else -1)
    return (
        c.decision.take == takes
        and v.chance == taker.chances.win
        and v.needed == c.decision.take_point
        and margin >= 0
    )


def _away(c, v):
    return (v.you, v.they) == (c.you.away, c.them.away)


def _stake(c):
    return 2 * c.game.cube.value


def _for_money(c):
    game = replace(c.game, length=None, score=ByColor(0, 0), crawford=Crawford.BEFORE)
    return c.engine.judge_cube(game, QUICK)


@cache
def _cashed_after(engine, game):
    """For each roll, the share of the replies after which the doubler can cash."""

    def played(game, roll):
        return (
            game
            if game.result
            else game.roll(roll).play(engine.rank_plays(game.roll(roll), QUICK)[0].play)
        )

    def can_cash(after):
        if after.result:
            return after.result.winner is game.turn
        return engine.evaluate(after, QUICK).equity >= 0.999

    firsts = {roll: played(game, roll) for roll in Roll.ALL}
    return {
        roll: (first, sum(r.ways * can_cash(played(first, r)) for r in Roll.ALL) / 36)
        for roll, first in firsts.items()
    }


def _market(c, test=lambda roll, after: True):
    cashed = _cashed_after(c.engine, c.game).items()
    return sum(roll.ways * share for roll, (after, share) in cashed if test(roll, after)) / 36


def _is_about(share, c):
    return abs(share.share - _market(c)) < 0.03


def _waste(s):
    low = 2 * max(s.mine[1] - 1, 0) + max(s.mine[2] - 1, 0) + max(s.mine[3] - 3, 0)
    return low + [s.mine[4], s.mine[5], s.mine[6]].count(0)


def _breaking(s):
    """The rolls that must give up one of the most points that it holds out of five in a row."""
    rows = [
        s.points & set(range(low, low + 5)) for low in range(6, max(min(s.their_checkers), 1), -1)
    ]
    wall = max(rows, key=len)
    return s.named(lambda play: any(play.result.opponent[p] < 2 for p in wall), all)


def _breaks_first(c, v):
    rolls = max(_breaking(c.you), _breaking(c.them), key=lambda rolls: sum(r.ways for r in rolls))
    return v.rolls in (rolls, sum(roll.ways for roll in rolls))


def _doubled(c):
    return min(c.decision.double_take, c.decision.double_pass)


SENTENCES = {
    "No double: the game is about even, and you win {win}.": lambda c, v: (
        not c.decision.double and v.win == c.you.chances.win and 0.465 <= v.win.share <= 0.535
    ),
    "The cube is dead: winning this game already wins you the match, so a double could only "
    "help them.": lambda c, v: c.you.away <= c.game.cube.value,
    "After the Crawford game, double at once. Any loss costs you the match, so the double is "
    "free, and a win counts twice.": lambda c, v: (
        c.game.crawford is Crawford.AFTER and c.them.away == 1 and c.decision.double
    ),
    "Losing this game would lose you the match anyway, so a double costs nothing, and a win "
    "counts twice.": lambda c, v: c.them.away <= c.game.cube.value < c.you.away,
    "Double: you win {win} of games.": lambda c, v: (
        c.decision.double and v.win == c.you.chances.win
    ),
    "You are too good to double. They would pass, but by playing on you win a gammon {chance} "
    "of the time.": lambda c, v: (
        not (c.decision.take or c.decision.double) and v.chance == c.you.chances.win_gammon
    ),
    "They would pass. Rolling first gains next to nothing, so you may just as "
    "well double now.": lambda c, v: (
        not c.decision.take and 0 < c.decision.no_double - _doubled(c) < 0.02
    ),
    "They should take: they win {chance} and need {needed}.": lambda c, v: _answer(
        c.them, c, v, takes=True
    ),
    "They should pass: they win {chance} and would need {needed}.": lambda c, v: _answer(
        c.them, c, v, takes=False
    ),
    "Take: you win {chance} of games, and need {needed}.": lambda c, v: _answer(
        c.you, c, v, takes=True
    ),
    "Pass: you win only {chance} of games, and would need {needed}.": lambda c, v: _answer(
        c.you, c, v, takes=False
    ),
    "This is the last roll: they win with {rolls}.": lambda c, v: _is_last_roll(c.them, v.rolls),
    "This is the last roll: you win with {rolls}.": lambda c, v: _is_last_roll(c.you, v.rolls),
    "Taking and passing are about equal.": lambda c, v: (
        abs(c.decision.double_take - c.decision.double_pass) < 0.02
    ),
    "It is close: doubling and waiting are about equal.": lambda c, v: (
        abs(_doubled(c) - c.decision.no_double) < 0.02
    ),
    "Checkers count as well as pips: you have {n} left and they have {m}.": lambda c, v: (
        (v.n, v.m) == (len(c.you.checkers), len(c.them.checkers))
    ),
    "The race is level, at {n} pips each.": lambda c, v: c.you.position.pips == (v.n, v.n),
    "That is {share}: by the rule of thumb, 8% is a double, 9% a redouble and "
    "over 12% a pass.": lambda c, v: (
        v.share == max(c.game.position.pips) / min(c.game.position.pips) - 1
    ),
    "This game is played without the cube.": lambda c, v: (
        not c.game.rules.cube or c.game.length == 1
    ),
    "Nobody may double in the Crawford game.": lambda c, v: c.game.crawford is Crawford.DURING,
    "They own the cube, so only they may double.": lambda c, v: (
        c.game.cube.owner is c.game.turn.opponent
    ),
    "The cube can go no higher.": lambda c, v: not c.game.may_double,
    "Double: you win {win} of games, and {gammons} with a gammon.": lambda c, v: (
        v.win == c.you.chances.win and v.gammons == c.you.chances.win_gammon
    ),
    "No double: you are the underdog, and win only {win}.": lambda c, v: (
        v.win == c.you.chances.win < 0.5
    ),
    "No double yet: you win {win}, and they would have an easy take.": lambda c, v: (
        v.win == c.you.chances.win and c.decision.double_take < 0.7
    ),
    "No double yet: you win {win}, and they would take.": lambda c, v: v.win == c.you.chances.win,
    "No double: this game is lost, or all but lost.": lambda c, v: c.you.chances.win < 0.01,
    "No double yet: you win {win}, and {gammons} with a gammon, but "
    "they would take.": lambda c, v: (
        v.win == c.you.chances.win and v.gammons == c.you.chances.win_gammon
    ),
    "Do not double: you win a gammon {chance} of the time, and that wins you the "
    "match as it is.": lambda c, v: (
        v.chance == c.you.chances.win_gammon and c.game.cube.value < c.you.away <= _stake(c)
    ),
    "It is close: doubling and playing on are about equal.": lambda c, v: (
        abs(_doubled(c) - c.decision.no_double) < 0.02
    ),
    "Beaver: you win {chance} of games, and with the cube on your side you "
    "come out ahead.": lambda c, v: v.chance == c.you.chances.win and c.decision.double_take < 0,
    "You need that much because you lose a gammon {chance} of the time.": lambda c, v: (
        v.chance == c.you.chances.lose_gammon and c.decision.take_point > 0.25
    ),
    # Market losers and timing
    "If you wait, about {share} of the next exchanges of rolls lose your market: they "
    "would then pass.": lambda c, v: _is_about(v.share, c),
    "Only about {share} of the next exchanges of rolls would lose your market, so you can wait and "
    "double later.": lambda c, v: _is_about(v.share, c),
    "The risk is small: after about {share} of the next exchanges of rolls you "
    "can still cash.": lambda c, v: _is_about(v.share, c),
    "The rolls that mostly do it are {rolls}.": lambda c, v: (
        _market(c, lambda roll, after: roll in v.rolls) > _market(c) / 2
    ),
    "Most of them begin with a hit.": lambda c, v: (
        _market(c, lambda roll, after: after.position.mover[25] > c.them.mine[25]) > _market(c) / 2
    ),
    "It costs nothing to try: almost whatever is rolled, you can still "
    "cash next turn.": lambda c, v: _market(c) > 0.95,
    "Playing on will lose some games, but the gammons are worth more.": lambda c, v: (
        c.decision.no_double > 1 and c.you.chances.lose > 0.01
    ),
    "You have almost no market losers, so you can wait and double later.": lambda c, v: (
        _market(c) < 0.04
    ),
    "You have some market losers, but they cost less than handing over the "
    "cube too soon.": lambda c, v: _market(c) > 0.1,
    "The timing is yours: they have fewer spare moves, so their prime should "
    "break first.": lambda c, v: len(_breaking(c.them)) >= len(_breaking(c.you)),
    "The timing is theirs: you have fewer spare moves, so your prime should "
    "break first.": lambda c, v: len(_breaking(c.you)) >= len(_breaking(c.them)),
    "Already {rolls} would break it.": _breaks_first,
    "Wait for that before you double.": lambda c, v: not c.decision.double,
    # Races
    "But stacks and gaps waste pips, so by the Keith count the true race is your {n} against "
    "their {m}.": lambda c, v: [v.n, v.m] == [s.pips + _waste(s) for s in (c.you, c.them)],
    "Rolls count now, not pips: without doubles or misses you need {n} and "
    "they need {m}.": lambda c, v: [v.n, v.m] == [len(s.checkers[::2]) for s in (c.you, c.them)],
    "In so short a race, a few pips and the first roll count for a lot.": lambda c, v: (
        min(c.game.position.pips) < 60
    ),
    # The score
    "You lead and need only {points}, so be slow to double: you gain little, and they would "
    "redouble at once.": lambda c, v: v.points == c.you.away <= _stake(c) < c.them.away,
    "You have a free drop: they need {points}, an even number, so giving them one "
    "hardly helps them.": lambda c, v: (
        c.game.crawford is Crawford.AFTER and c.them.away == v.points and v.points % 2 == 0
    ),
    "Use it only if you stand worse. You win {chance}, so take.": lambda c, v: (
        v.chance == c.you.chances.win
    ),
    "You win only {chance}, so pass and start afresh.": lambda c, v: v.chance == c.you.chances.win,
    "After the Crawford game they double every game, and a pass would give them a point "
    "for nothing.": lambda c, v: c.game.crawford is Crawford.AFTER and c.you.away == 1,
    "At this score a gammon wins you the match as it is.": lambda c, v: c.you.away <= _stake(c),
    "Only your lead in the match lets them take: a trailer can redouble sooner.": lambda c, v: (
        c.you.away < c.them.away and c.decision.take and not _for_money(c).take
    ),
    "It is this near to a double only because you trail in the match.": lambda c, v: (
        c.you.away > c.them.away and not _for_money(c).double
    ),
    "At this score a take plays this game for the whole match, so gammons and the cube no "
    "longer count.": lambda c, v: max(c.you.away, c.them.away) <= _stake(c),
    "It is this near to a double because of the score: their gammons and redoubles would count "
    "for nothing.": lambda c, v: c.them.away <= _stake(c) and not _for_money(c).double,
    "The score says to double early: this game would then decide the match, so they could never "
    "use the cube.": lambda c, v: max(c.you.away, c.them.away) <= _stake(c),
    "You trail, so double early: they need only {points}, so their gammons and redoubles would "
    "count for nothing.": lambda c, v: v.points == c.them.away <= _stake(c) < c.you.away,
    "The score favours doubling: you need {points}, so a doubled gammon "
    "wins the match.": lambda c, v: _stake(c) < c.you.away == v.points <= 2 * _stake(c),
    "You need {you} and they need {they}: when you trail, you double sooner and they "
    "pass sooner.": lambda c, v: _away(c, v) and v.you > v.they,
    "You lead and need only {points}, so be slow to double: your gammons would no longer count, "
    "and they would redouble at once.": lambda c, v: (
        v.points == c.you.away <= _stake(c) < c.them.away
    ),
    "You need {you} and they need {they}: when you lead, be slower to double, as they can take "
    "more and redouble sooner.": lambda c, v: _away(c, v) and v.you < v.they,
    "The score makes a take harder: you need only {you}, so your gammons and the cube would be of "
    "no use to you.": lambda c, v: v.you == c.you.away <= _stake(c),
    "The score makes a take harder: a doubled gammon loses the match.": lambda c, v: (
        _stake(c) < c.them.away <= 2 * _stake(c)
    ),
    "You need {you} and they need {they}: a leader needs more to take.": lambda c, v: (
        _away(c, v) and v.you < v.they
    ),
    "The score makes a take easier: their gammons would not count, and you can redouble at "
    "once at no risk.": lambda c, v: c.them.away <= _stake(c) < c.you.away,
    "You need {you} and they need {they}: when behind, take more, as you can "
    "redouble sooner.": lambda c, v: _away(c, v) and v.you > v.they,
    "The score moves the take point from {usually} to {here}.": lambda c, v: (
        v.usually == _for_money(c).take_point and v.here == c.decision.take_point
    ),
    "With no score to think of, it would be a take.": lambda c, v: _for_money(c).take,
    "With no score to think of, it would be a pass.": lambda c, v: not _for_money(c).take,
    "With no score to think of, it would be too soon to double.": lambda c, v: (
        _for_money(c).action is CubeAction.NO_DOUBLE
    ),
    "With no score to think of, it would be a double and a take.": lambda c, v: (
        _for_money(c).action is CubeAction.DOUBLE_TAKE
    ),
    "With no score to think of, it would be a double and a pass.": lambda c, v: (
        _for_money(c).action is CubeAction.DOUBLE_PASS
    ),
    "With no score to think of, you would be too good to double.": lambda c, v: (
        _for_money(c).action is CubeAction.TOO_GOOD
    ),
    "You would need {needed} without the cube, but owning it lets you redouble if "
    "the game turns.": lambda c, v: (
        v.needed == c.decision.score_take_point > c.you.chances.win
        and (not c.them.away or c.them.away > _stake(c))
    ),
    "A redouble would put the whole match on this game.": lambda c, v: (
        c.game.cube.owner and max(c.you.away, c.them.away) <= _stake(c)
    ),
    "A redouble needs more than a first double: while you own the cube, they "
    "cannot use it.": lambda c, v: c.game.cube.owner is c.game.turn,
    "They would pass, but there is no hurry: you risk almost nothing by rolling, and keep a small "
    "chance of a gammon.": lambda c, v: (
        c.decision.no_double > 1 and 0 < c.you.chances.win_gammon < 0.01
    ),
}

MAXIMS = {
    "Rolling first is worth about 4 pips.",
}

# Words that advise a choice, to whichever player it belongs.
ADVICE = {
    "double": ("Double:", ", double at once", "a double costs nothing"),
    "no_double": (
        "No double",
        "Do not double",
        "You are too good",
        "no hurry",
        "Rolling first gains",
        "cube is dead",
        "played without the cube",
        "may double",
        "no higher",
    ),
    "take": ("They should take", "they would take", "an easy take", "Take:", "so take"),
    "pass": ("They should pass", "They would pass", "Pass:", "so pass"),
    "beaver": ("Beaver:",),
}


def advised_by(templates):
    said = " ".join(templates)
    return {choice for choice, words in ADVICE.items() if any(each in said for each in words)}


def right_choices(c):
    """From the equities alone: yours, and then the opponent's answer, which may go unsaid."""
    cube, game = c.decision, c.game
    answer = "take" if cube.double_take <= cube.double_pass else "pass"
    if c.answering:
        # From -2 down, the doubler would be glad to pass a beaver.
        taken = cube.double_take if cube.plain_take is None else cube.plain_take
        return ("beaver" if game.rules.beavers and -2 < taken < 0 else answer), None
    if not game.may_double or game.cube_is_dead:
        return "no_double", None
    # A double that is lost either way gains nothing; any other that costs nothing is made.
    doubles = _doubled(c) > max(cube.no_double - 1e-5, -1 + 1e-5)
    return "double" if doubles else "no_double", answer
