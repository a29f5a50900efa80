"""What each opening sentence asserts of the board, `s`, which is seen by the advised player."""

HOME_OF_THEIRS = set(range(19, 25))


def _anchors(s):
    return {point for point in s.points if point >= 18 and point > min(s.their_checkers)}


def _attacks(s):
    return s.theirs[0] and not s.other.points & HOME_OF_THEIRS


def _walls_in(s):
    behind = min(s.their_checkers)
    return behind <= 6 and len([point for point in s.points if behind < point <= 12]) >= 3


def _holds(s):
    return not s.position.is_race and s.lead <= 4


def _plays_back(s):
    return len(s.points & HOME_OF_THEIRS) > 1 and s.lead < 0


def _contains(s):
    return s.other.beyond(14) and s.other.beyond(9) <= 2


def _runs(s):
    return s.lead > 0 and 1 <= s.beyond(18) <= 2


def _is_out(s):
    return not s.beyond(18) and not s.position.is_race


PLANS = {
    "It is still the opening, and both sides are fighting for good points.": lambda s: (
        min(s.position.pips) > 140
    ),
    "This is a pure race.": lambda s: s.position.is_race,
    "The game is all but lost, and you are playing to save the gammon.": lambda s: (
        not s.mine[0] and s.chances.win < 0.03
    ),
    "You lead the race, but are not yet clear at the back.": _runs,
    "They lead the race, but are not yet clear at the back.": lambda s: _runs(s.other),
    "You are playing a holding game, while they try to get past you.": _holds,
    "This is a mutual holding game: each side has an anchor.": lambda s: (
        _anchors(s) and _anchors(s.other)
    ),
    "You are attacking, and they have no anchor.": _attacks,
    "They are attacking, and you have no anchor.": lambda s: _attacks(s.other),
    "You have them closed out, and must now get home safely.": lambda s: (
        s.home == 6 and s.theirs[0]
    ),
    "You are playing to hold them behind your prime.": _walls_in,
    "They are playing to hold you behind their prime.": lambda s: _walls_in(s.other),
    "This is prime against prime.": lambda s: _walls_in(s) and _walls_in(s.other),
    "You are playing a back game, hoping to hit them as they come home.": _plays_back,
    "They are playing a back game.": lambda s: _plays_back(s.other),
    "You are in an ace-point game, hoping for a late shot.": lambda s: _anchors(s) == {24},
    "They are nearly home, and you are hoping for a late shot.": lambda s: (
        _holds(s) and not s.other.beyond(14)
    ),
    "Most of their checkers are home, and you are trying to contain the rest.": _contains,
    "Most of your checkers are home, and they are trying to contain the rest.": lambda s: _contains(
        s.other
    ),
    "Your back checkers are out, and you are bringing the game home.": _is_out,
    "Their back checkers are out, and they are bringing the game home.": lambda s: _is_out(s.other),
    "You are bringing the game home against their holding game.": lambda s: (
        _is_out(s) and _holds(s.other)
    ),
    "You are bringing the game home against their back game.": lambda s: (
        _is_out(s) and _plays_back(s.other)
    ),
    "You are bringing the game home against their ace-point game.": lambda s: (
        _is_out(s) and _anchors(s.other) == {24}
    ),
    "You are bearing off and can still be hit.": lambda s: (
        not s.beyond(7) and not s.position.is_race
    ),
    "This is a middle game, and you are ahead in the race.": lambda s: (
        s.before.lead > 0 and s.after.lead >= 8
    ),
    "This is a middle game, and you are behind in the race.": lambda s: s.lead <= -10,
    "This is a middle game, and the race is close.": lambda s: abs(s.lead) < 10,
    "This is a middle game, and this roll puts you ahead in the race.": lambda s: (
        s.before.lead <= 0 and s.after.lead >= 8
    ),
    "This is a middle game, and this roll evens the race.": lambda s: (
        s.before.lead <= -10 and -5 < s.after.lead < 8
    ),
    "Little contact is left: it is a race, unless somebody is hit.": lambda s: (
        _is_out(s) and _is_out(s.other)
    ),
}
