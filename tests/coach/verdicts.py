"""What each of the coach's whole answers about a play asserts.

`c` has the `ranked` plays, the `loss`, and its `best` and `rival` as `Played`. `v` has the
sentence's values, as they are written.
"""

import re
from types import SimpleNamespace


def _are_equal(c, v):
    equities = {str(each.play): each.evaluation.equity for each in c.ranked}
    equities["your play"] = c.rival.equity
    return all(c.best.equity - equities[name] < 0.02 for name in re.split(", | and ", v.plays))


VERDICTS = {
    "These plays are about equal: {plays}.": _are_equal,
    "That is about as good as the best play.": lambda c, v: c.loss < 0.02,
    "{rival} is safer for now, but gains too little.": lambda c, v: (
        c.best.shots() > c.rival.shots()
    ),
    "The best play bears off your last checker and wins the game.": lambda c, v: (
        not c.best.checkers
    ),
    "This is your only legal play.": lambda c, v: c.legal == 1 and c.best.steps,
    "You have no legal play: every move is blocked.": lambda c, v: not c.best.steps,
}


def read_verdict(text):
    """The template and values of its first sentence, or None for a reason that is no verdict."""
    for template in VERDICTS:
        pattern = re.sub(r"\\{(\w+)\\}", r"(?P<\1>[^.]+?)", re.escape(template))
        if found := re.match(pattern, text):
            return template, SimpleNamespace(**found.groupdict())
    return None
