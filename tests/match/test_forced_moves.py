"""A correspondence player is asked for decisions, all of them and nothing else."""

import random

import pytest

from barpoint import Color, Rules, dice
from barpoint.match import correspondence, log, referee, seating
from barpoint.match.errors import RefereeError
from barpoint.match.seating import Terms
from barpoint.match.state import MatchState
from barpoint.rules import Phase


def invited(number=0):
    setup = seating.setup_for(Terms(mode="online", length=3, rules=Rules(), days=1), "ann")
    return MatchState.new("m", setup.model_copy(update={"seed": f"{number:064x}"}))


def with_randomness(state, player, secret):
    state = state.apply(seating.pledging(state, player, dice.digest(secret)), 0)
    return state.apply(seating.contributing(state, player, secret), 0)


def begun(number):
    state = with_randomness(invited(number), "ann", "aa" * 32)
    state = state.apply(seating.joining(state, log.Seat(player="bora")), 0)
    assert correspondence.awaited(state) == [Color.BLACK]
    return with_randomness(state, "bora", "bb" * 32)


@pytest.mark.parametrize("number", range(3))
def test_a_whole_match(number):
    state, chance, automatic = begun(number), random.Random(number), set()
    while not state.result:
        game, entry = state.game, correspondence.forced(state)
        plays = game.position.plays(game.dice) if game.phase is Phase.MOVE else ()
        may_cube = game.cube_offers or (game.may_double and not game.cube_is_dead)
        assert (entry is None) == bool(len(plays) > 1 or may_cube)
        if entry:
            assert correspondence.overdue(state) == entry and not correspondence.awaited(state)
            automatic.add(entry.type)
        else:
            late = correspondence.overdue(state).result
            assert ([late.by], late.winner) == (correspondence.awaited(state), late.by.opponent)
            cube = "take" if game.cube_offers else chance.choice(["roll"] * 30 + ["double"])
            entry = (
                referee.engine_entry(state, chance.choice(plays))
                if plays
                else referee.entry_for(state, [state.actor], cube)
            )
        state = state.apply(entry, 0)
    assert automatic >= {"thrown", "played"}
    assert correspondence.forced(state) is None


def test_randomness_still_needs_its_pledge():
    with pytest.raises(RefereeError, match="pledge"):
        seating.contributing(invited(), "ann", "aa" * 32)
