"""Who may do what in a match, and the log entry that each request becomes."""

import secrets

from barpoint import dice, rules
from barpoint.formats import read_id
from barpoint.rules import Action, Color, Match, Phase, Play, Preset, Rules
from barpoint.server.protocol.commands import (
    ActionType,
    Contribute,
    MatchAction,
    PlayAction,
    Pledge,
    ResignAction,
)
from barpoint.server.protocol.match import MatchResult
from barpoint.server.protocol.setup import MAX_LENGTH, NewMatch
from barpoint.server.views import kind_name
from barpoint.services.errors import Refusal
from barpoint.services.matches import log
from barpoint.services.matches.state import CALLS, MatchState
from barpoint.services.players import fingerprint

# A 25-point match takes about 3,000. A longer log can still be conceded or stopped.
MAX_ENTRIES = 50_000
TICKET_MILLISECONDS = 10 * 60 * 1000

_CALL_TYPES = {action: name for name, action in CALLS.items()}


def setup_for(request: NewMatch, browser: str) -> log.Setup:
    online = request.mode == "online"
    color = request.color
    switches = Rules(**request.rules.model_dump()) if request.rules else Preset.SINGLE.rules
    match = Match(request.length, switches)
    if request.position is not None:
        if online:
            raise Refusal("malformed", "An online match starts from the opening position.")
        game = read_id(request.position)
        if game.actor is None:
            raise Refusal("malformed", "That game is already over.")
        if (game.length or 0) > MAX_LENGTH:
            raise Refusal("malformed", f"A match is played to {MAX_LENGTH} points at most.")
        match, color = Match.of(game), game.actor
    if request.clock and not (online and match.length):
        raise Refusal("malformed", "Only an online match with a length can have a clock.")
    seats = {color: log.Seat(name=request.name, browser=browser)}
    if request.mode == "computer":
        seats[color.opponent] = log.Seat(level=request.level)
    elif request.mode == "device":
        seats[color.opponent] = log.Seat(name=request.opponent_name, browser=browser)
    return log.Setup(
        mode=request.mode,
        length=match.length,
        rules=match.rules,
        seats=seats,
        clock=request.clock,
        position=request.position,
    )


def allowed(state: MatchState, colors: list[Color], *, may_claim: bool = False) -> list[ActionType]:
    """What the holder of the seats `colors` may do now."""
    if not colors:
        return []
    if state.result:
        is_settled = state.rematch or colors[0] in state.rematch_offers
        return [] if is_settled or state.result.ending == "abandoned" else ["rematch"]
    if state.status != "playing":
        return ["concede"]
    can = _in_game(state, colors) if state.head < MAX_ENTRIES else []
    is_between_games = state.game.actor is None
    can.append("end_session" if state.match.length is None and is_between_games else "concede")
    if may_claim:
        can.append("claim")
    return can


def _in_game(state: MatchState, colors: list[Color]) -> list[ActionType]:
    game = state.game
    phase = game.phase
    if phase is Phase.OPENING:
        return [] if state.tied else ["roll"]
    if phase is Phase.OVER:
        return ["next_game"]
    if game.actor not in colors:
        return []
    if phase is Phase.ROLL:
        return ["roll", "double", "resign"] if game.may_double else ["roll", "resign"]
    if phase is Phase.MOVE:
        is_automatic = game.position.is_race and not state.is_online
        return ["play", "auto_play", "resign"] if is_automatic else ["play", "resign"]
    if phase is Phase.RESIGNED:
        return ["accept", "refuse"]
    if game.may_beaver:
        return ["take", "drop", "beaver"]
    return ["take", "drop", "raccoon"] if game.may_raccoon else ["take", "drop"]


def check(
    state: MatchState, colors: list[Color], seq: int, action: ActionType, *, may_claim: bool = False
) -> None:
    if not colors:
        raise Refusal("forbidden", "You are watching this match, not playing in it.")
    if seq != state.seq:
        raise Refusal("stale", "The match has moved on since then.")
    if action in allowed(state, colors, may_claim=may_claim):
        return
    if state.result:
        raise Refusal("illegal", "The match is over.")
    if state.status != "playing":
        raise Refusal("illegal", "The match has not begun.")
    if state.head >= MAX_ENTRIES:
        raise Refusal("too_large", f"A match is limited to {MAX_ENTRIES:,} actions.")
    if action == "claim":
        raise Refusal("illegal", "Your opponent has not been gone for long enough.")
    if state.actor and state.actor not in colors:
        raise Refusal("illegal", "It is not your turn.")
    if action in CALLS:
        state.game.apply(CALLS[action])  # the rules give the best reason
    raise Refusal("illegal", f"You cannot {action.replace('_', ' ')} now.")


def entry_for(state: MatchState, colors: list[Color], action: MatchAction) -> log.Entry:
    """For an action that has passed `check`."""
    if isinstance(action, PlayAction):
        return log.Played(steps=action.steps)
    if isinstance(action, ResignAction):
        return log.Resigned(kind=action.kind)
    color = state.game.actor if state.game.actor in colors else colors[0]
    assert color
    match action.type:
        case "roll":
            return state.next_throw()
        case "next_game":
            return log.NextGame()
        case "end_session":
            white, black = state.score
            leader = None if white == black else Color.WHITE if white > black else Color.BLACK
            return log.Ended(result=MatchResult(winner=leader, ending="stopped"))
        case "concede" if state.status != "playing":
            return ABANDONED
        case "concede":
            return log.Ended(result=MatchResult(winner=color.opponent, ending="conceded"))
        case "claim":
            return log.Ended(result=MatchResult(winner=color, ending="claimed"))
        case "rematch" if state.is_online and not state.rematch_offers:
            return log.RematchOffered(color=color)
        case "rematch":
            return log.Rematched(match_id=new_match_id())
        case _:
            return log.Called.model_validate({"type": action.type})


ABANDONED = log.Ended(result=MatchResult(winner=None, ending="abandoned"))


def new_match_id() -> str:
    """Unguessable, as it is all that an invitation holds, and without look-alike characters."""
    return "".join(secrets.choice("abcdefghjkmnpqrstuvwxyz23456789") for _ in range(14))


def engine_entry(state: MatchState, action: Action | None) -> log.Entry:
    """For the engine's decision. The dice are thrown here, where it cannot see them."""
    if isinstance(action, Play):
        return log.Played(steps=[(step.source, step.die) for step in action.steps])
    if isinstance(action, rules.Resign):
        return log.Resigned(kind=kind_name(action.kind))
    if action is None:
        return state.next_throw()
    return log.Called.model_validate({"type": _CALL_TYPES[action]})


def timeout(state: MatchState, uptime: int) -> log.Entry | None:
    if state.clock and (late := state.clock.out_of_time(uptime)):
        return log.Ended(result=MatchResult(winner=late.opponent, ending="timeout"))
    return None


def share_entry(state: MatchState, browser: str, command: Pledge | Contribute) -> log.Entry | None:
    """None for a repeat. Online, both players pledge before either shows anything."""
    colors = state.colors_of(browser)
    if not colors:
        raise Refusal("forbidden", "Only the players add to the dice.")
    index = list(Color).index(colors[0]) if state.is_online else 0
    share = state.shares[index]
    if (share.pledge if isinstance(command, Pledge) else share.entropy) is not None:
        return None
    if state.status != "seeding":
        raise Refusal("illegal", "The dice are seeded once both seats are taken, and only then.")
    if isinstance(command, Pledge):
        return log.Pledged(share=index, digest=command.digest)
    if state.is_online and not all(each.pledge for each in state.shares):
        raise Refusal("illegal", "Both players pledge before either contributes.")
    if share.pledge and share.pledge != dice.digest(command.entropy):
        raise Refusal("illegal", "That is not the randomness that you pledged.")
    return log.Contributed(share=index, entropy=command.entropy)


def joining(state: MatchState, browser: str, name: str) -> log.Entry | None:
    if state.colors_of(browser):
        return None
    if state.status != "inviting":
        raise Refusal("seat_taken", "This invitation is no longer open.")
    (host,) = state.seats
    return log.Seated(color=host.opponent, seat=log.Seat(name=name, browser=browser))


def ticketing(state: MatchState, browser: str, ticket: str, now: int) -> log.Entry:
    colors = state.colors_of(browser)
    if not colors:
        raise Refusal("forbidden", "You have no seat in this match.")
    if not state.is_online or state.status != "playing" or state.head >= MAX_ENTRIES:
        raise Refusal("illegal", "A seat can be moved only during an online match.")
    expires = now + TICKET_MILLISECONDS
    return log.Ticketed(color=colors[0], fingerprint=fingerprint(ticket), expires=expires)


def moving(state: MatchState, browser: str, ticket: str, now: int) -> log.Entry:
    for issued in state.tickets:
        if secrets.compare_digest(issued.fingerprint, fingerprint(ticket)) and now < issued.expires:
            if issued.color.opponent in state.colors_of(browser):
                raise Refusal("seat_taken", "This browser already has the other seat.")
            seat = log.Seat(name=state.seats[issued.color].name, browser=browser)
            return log.Seated(color=issued.color, seat=seat)
    raise Refusal("not_found", "This link has been used, or has expired.")
