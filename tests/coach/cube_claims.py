"""What each sentence about the cube asserts.

An asset is a fact about a side, `s`, and is worded twice: for that side and for its opponent.
Other sentences get the case `c`, with `you` and `them` as the reader understands those words.
"""

from barpoint import Crawford

BACK = range(18, 25)


def _lengthening(s):
    return s.making([p for p in (s.row.start - 1, s.row.stop) if p > min(s.their_checkers)])


ASSETS = {
    (
        "the race is close: you have {n} pips to their {m}",
        "the race is close: they have {n} pips to your {m}",
    ): lambda s, v: (v.n, v.m) == s.position.pips and abs(s.lead) <= 5,
    (
        "they have {n} blots ahead of your checkers",
        "you have {n} blots ahead of their checkers",
    ): lambda s, v: v.n == sum(25 - blot < max(s.checkers) for blot in s.other.blots),
    ("you have already borne off {n} checkers", "they have already borne off {n} checkers"): (
        lambda s, v: s.mine[0] == v.n > 1
    ),
    (
        "you lead the race by {n} pip, {leader} to {trailer}",
        "they lead the race by {n} pip, {leader} to {trailer}",
    ): lambda s, v: (v.leader, v.trailer) == s.position.pips and v.n == s.lead > 0,
    (
        "they have {n} checker on the bar against your {points} home points",
        "you have {n} checker on the bar against their {points} home points",
    ): lambda s, v: (s.theirs[0], s.home) == (v.n, v.points),
    (
        "your home board is stronger, {n} points to {m}",
        "their home board is stronger, {n} points to {m}",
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
        "you hold an anchor, which keeps you in the game",
        "they hold an anchor, which keeps them in the game",
    ): lambda s, v: s.points & set(BACK),
    (
        "your back checkers have escaped and theirs have not",
        "their back checkers have escaped and yours have not",
    ): lambda s, v: not s.beyond(18) and s.other.beyond(19),
    (
        "they still have {n} checker to get out of your home board",
        "you still have {n} checker to get out of their home board",
    ): lambda s, v: s.other.beyond(19) == v.n > 0,
    (
        "you threaten to hit on {point} with {rolls}",
        "they threaten to hit on {point} with {rolls}",
    ): (lambda s, v: s.hitting([v.point if v.is_yours else 25 - v.point]) == v.rolls),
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
    ("you win a gammon {chance} of the time", "they win a gammon {chance} of the time"): (
        lambda s, v: v.chance == s.chances.win_gammon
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


def _score(c, v):
    return (v.you, v.they) == (c.you.away, c.them.away) and v.needed == c.decision.score_take_point


def _doubled(c):
    return min(c.decision.double_take, c.decision.double_pass)


SENTENCES = {
    "With the cube on your side you come out ahead, so beaver.": lambda c, v: (
        c.game.rules.beavers and c.decision.double_take < 0
    ),
    "The game is about even: you win {win}, so keep the stakes low.": lambda c, v: (
        not c.decision.double and v.win == c.you.chances.win and 0.47 <= v.win.share <= 0.53
    ),
    "The score lets you double early: any win would then give them the match, so their gammons "
    "and redoubles count for nothing.": lambda c, v: (
        c.decision.double and c.them.away <= 2 * c.game.cube.value
    ),
    "The cube is dead: winning this game already wins you the match, so a double could only "
    "help them.": lambda c, v: c.you.away <= c.game.cube.value,
    "After the Crawford game, double at once. Any loss costs you the match, so the double is "
    "free, and a win counts twice.": lambda c, v: (
        c.game.crawford is Crawford.AFTER and c.them.away == 1 and c.decision.double
    ),
    "Losing this game would lose you the match anyway, so a double costs nothing, and a win "
    "counts twice.": lambda c, v: c.them.away <= c.game.cube.value < c.you.away,
    "You win {win} of games, so double.": lambda c, v: (
        c.decision.double and v.win == c.you.chances.win
    ),
    "You win {win} of games, enough to double here.": lambda c, v: (
        c.decision.double and v.win == c.you.chances.win
    ),
    "You win only {win} of games, so keep the stakes low.": lambda c, v: (
        not c.decision.double and v.win == c.you.chances.win
    ),
    "You win {win} of games, which is not yet enough here.": lambda c, v: (
        not c.decision.double and v.win == c.you.chances.win
    ),
    "They would take and redouble at once, at no risk.": lambda c, v: (
        c.decision.take and c.you.away <= 2 * c.game.cube.value < c.them.away
    ),
    "They would take, and then only they could use the cube.": lambda c, v: c.decision.take,
    "You are too good to double. They would pass, but by playing on you win a gammon {chance} "
    "of the time.": lambda c, v: (
        not (c.decision.take or c.decision.double) and v.chance == c.you.chances.win_gammon
    ),
    "They would pass, but there is no hurry: you risk almost nothing by rolling, and can still "
    "double later.": lambda c, v: not c.decision.take and c.decision.no_double > _doubled(c),
    "They should take: they win {chance} and need only {needed}.": lambda c, v: _answer(
        c.them, c, v, takes=True
    ),
    "They should pass: they win {chance} and would need {needed}.": lambda c, v: _answer(
        c.them, c, v, takes=False
    ),
    "You win {chance} of games, and need only {needed} to take.": lambda c, v: _answer(
        c.you, c, v, takes=True
    ),
    "You win only {chance} of games, and would need {needed} to take.": lambda c, v: _answer(
        c.you, c, v, takes=False
    ),
    "The basic figure is 25%; the risk of a gammon raises it.": lambda c, v: (
        c.decision.take_point > 0.25 and c.you.chances.lose_gammon > 0.05
    ),
    "The basic figure is 25%; owning the cube lowers it.": lambda c, v: (
        c.decision.take_point < 0.25 and c.game.length is None
    ),
    "This is the last roll: they win with {rolls}.": lambda c, v: _is_last_roll(c.them, v.rolls),
    "This is the last roll: you win with {rolls}.": lambda c, v: _is_last_roll(c.you, v.rolls),
    "Taking and passing are about equal.": lambda c, v: (
        abs(c.decision.double_take - c.decision.double_pass) < 0.02
    ),
    "Doubling and waiting are about equal.": lambda c, v: (
        abs(_doubled(c) - c.decision.no_double) < 0.02
    ),
    "The score matters: you need {you} for the match and they need {they}, which makes your "
    "basic take point {needed}, not 25%.": lambda c, v: c.answering and _score(c, v),
    "The score matters: you need {you} for the match and they need {they}, which makes their "
    "basic take point {needed}, not 25%.": lambda c, v: not c.answering and _score(c, v),
    "Checkers count for more than pips now: you have {n} left and they have {m}.": lambda c, v: (
        (v.n, v.m) == (len(c.you.checkers), len(c.them.checkers))
    ),
    "You have {n} checkers left and they have {m}.": lambda c, v: (
        (v.n, v.m) == (len(c.you.checkers), len(c.them.checkers))
    ),
    "Checkers on the two lowest points waste pips: you have {n} there, they {m}.": lambda c, v: (
        [v.n, v.m] == [sum(checker <= 2 for checker in s.checkers) for s in (c.you, c.them)]
    ),
    "The race is level, at {n} pips each.": lambda c, v: c.you.position.pips == (v.n, v.n),
    "That is {share}: in a long race, about 8% is a double and over 12% a pass.": lambda c, v: (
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
}

MAXIMS = {
    "The basic figure is 25%, before gammons, redoubles and the score.",
    "Rolling first is worth about 4 pips.",
}

# Words that advise a choice, to whichever player it belongs.
ADVICE = {
    "double": ("so double.", "enough to double", ", double at once", "a double costs nothing"),
    "no_double": (
        "keep the stakes low",
        "not yet enough",
        "too good",
        "no hurry",
        "cube is dead",
        "without the cube",
        "may double",
        "no higher",
    ),
    "take": ("They should take", "They would take", "only {needed} to take"),
    "pass": ("They should pass", "They would pass", "would need {needed} to take"),
    "beaver": ("so beaver",),
}


def advised_by(templates):
    said = " ".join(templates)
    return {choice for choice, words in ADVICE.items() if any(each in said for each in words)}


def right_choices(c):
    """From the equities alone: yours, and the opponent's answer where that is in question."""
    cube, game = c.decision, c.game
    answer = "take" if cube.double_take <= cube.double_pass else "pass"
    if c.answering:
        # Below -2 the doubler would be glad to pass a beaver.
        is_beaver = game.rules.beavers and -2 <= cube.double_take < 0
        return {answer, "beaver"} if is_beaver else {answer}
    if not game.may_double or game.cube_is_dead:
        return {"no_double"}
    # A double that is lost either way gains nothing; any other that costs nothing is made.
    if _doubled(c) > max(cube.no_double - 1e-5, -1 + 1e-5):
        is_free = c.them.away and c.them.away <= game.cube.value
        return {"double"} if is_free else {"double", answer}
    return (
        {"no_double", answer} if answer == "pass" or c.you.chances.win >= 0.525 else {"no_double"}
    )
