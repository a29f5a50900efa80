"""A match with days for each move: what happens by itself, and whose move it is otherwise."""

from barpoint.match import log, referee
from barpoint.match.state import MatchState
from barpoint.rules import Color, Phase

MOST_DAYS = 14
INVITATION_DAYS = 7
RESULT_DAYS = 7
"""For which the result is listed, since a match may end with neither player there."""


def forced(state: MatchState) -> log.Entry | None:
    """The next entry, if it takes no decision. Nobody waits a day for a roll."""
    game = state.game
    if state.status != "playing" or state.head >= referee.MAX_ENTRIES:
        return None
    match game.phase:
        case Phase.OVER:
            return log.NextGame()
        case Phase.OPENING:
            return state.next_throw()
        case Phase.ROLL if game.cube_is_dead or not game.may_double:
            return state.next_throw()
        case Phase.MOVE if game.dice and len(plays := game.position.plays(game.dice)) == 1:
            return referee.engine_entry(state, plays[0])
    return None


def awaited(state: MatchState) -> list[Color]:
    """Who must come to the match before it can go on."""
    if state.status == "seeding":
        return [c for c, share in zip(Color, state.shares, strict=True) if not share.entropy]
    return [state.actor] if state.actor and not forced(state) else []


def days_allowed(state: MatchState) -> int:
    """For the turn, or the wait, that begins now."""
    if state.result:
        return RESULT_DAYS
    if state.status == "inviting":
        return INVITATION_DAYS
    return (state.setup.days or 0) if awaited(state) else 0


def overdue(state: MatchState) -> log.Entry:
    """For an unfinished match whose deadline has passed. One that has not begun has no loser."""
    if entry := forced(state):
        return entry  # a server stopped before it had made it
    return referee.left(state, state.actor, "timeout") if state.actor else referee.called_off(None)
