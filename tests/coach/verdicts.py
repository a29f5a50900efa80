"""What each of the coach's whole answers about a play asserts.

`c` has the `advice`, its `loss`, and its `best` and `rival` as `Played`. `v` has the sentence's
values, as they are written.
"""

import re
from types import SimpleNamespace

from tests.coach.wording import Percentage

_POINTS = {"your bar point": 7, "your mid-point": 13}


def _point(v):
    return _POINTS.get(v.point) or int(re.search(r"\d+", v.point)[0])


def _wins(play, text):
    return Percentage(text.rstrip("%")) == play.chances.win


def _gains(c, v):
    return c.loss >= 0.02 and v.loss == f"{c.loss:.3f}" and _wins(c.best, v.win)


def _is_decided(c):
    return not 0.01 <= c.best.chances.win <= 0.99


def _is_essential(c, does):
    without = next(play for play in c.plays if not does(play))
    return does(c.best) and does(c.rival) and c.best.equity - without.equity >= 0.06


VERDICTS = {
    "The main thing is to hit on {point}. As for the rest of the roll:": lambda c, v: _is_essential(
        c, lambda play: _point(v) in play.hits
    ),
    "The main thing is to make {point}. As for the rest of the roll:": lambda c, v: _is_essential(
        c, lambda play: _point(v) in play.made
    ),
    "No one fact on the board explains this. The best play wins {win} of games; its gain of "
    "{loss} in equity over {rival} comes from gammons or the cube.": lambda c, v: (
        _gains(c, v) and c.best.chances.win < c.rival.chances.win + 0.002
    ),
    "No one fact on the board explains this. The best play wins {win} of games, against "
    "{rival_win} for {rival}; all told it gains {loss} in equity.": lambda c, v: (
        _gains(c, v) and _wins(c.rival, v.rival_win) and c.best.chances.win > c.rival.chances.win
    ),
    "With the game all but decided, {rival} is about as good.": lambda c, v: (
        c.loss < 0.02 and _is_decided(c)
    ),
    "The difference is small: {rival} is about as good.": lambda c, v: (
        c.loss < 0.02 and not _is_decided(c)
    ),
    "The best play bears off your last checker and wins the game.": lambda c, v: (
        not c.best.checkers
    ),
    "This is your only legal play.": lambda c, v: c.legal == 1 and c.best.steps,
    "You have no legal play: every move is blocked.": lambda c, v: not c.best.steps,
}


def read_verdict(text):
    """Its template and values, or None for a reason that is no verdict."""
    for template in VERDICTS:
        pattern = re.sub(r"\\{(\w+)\\}", r"(?P<\1>.+?)", re.escape(template))
        if found := re.fullmatch(pattern, text):
            return template, SimpleNamespace(**found.groupdict())
    return None
