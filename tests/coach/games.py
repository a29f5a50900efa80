"""Positions from games of our own: drawn by Hypothesis, or kept in the files beside this one."""

from pathlib import Path

from hypothesis import strategies as st

from barpoint import ByColor, Game, Roll, Rules
from barpoint.evaluation import Limit

QUICK = Limit(plies=0)
LONGEST = 64


@st.composite
def positions(draw, engine):
    """A turn before its roll, after mistakes enough to reach odd positions."""
    length = draw(st.sampled_from([None, 3, 5, 7]))
    score = ByColor(*(draw(st.integers(0, length - 1)) if length else 0 for _ in "wb"))
    game = Game(length=length, score=score, rules=Rules(beavers=not length))
    turns, doubled_at = (draw(st.sampled_from(range(n))) for n in (LONGEST, 2 * LONGEST))
    dice = draw(st.randoms(use_true_random=True))
    for turn in range(turns):
        if turn == doubled_at and game.may_double:
            game = game.double().take()
        rolled = game.roll(Roll(dice.randint(1, 6), dice.randint(1, 6)))
        play = dice.choice(engine.rank_plays(rolled, QUICK)[:2]).play
        if play.result.is_over:
            break
        game = rolled.play(play)
    return game


def examples(name):
    """Each line's fields, which `|` separates."""
    lines = Path(__file__).with_name(name).read_text("utf-8").splitlines()
    return [line.split(" | ") for line in lines if not line.startswith("#")]
