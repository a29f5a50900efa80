"""Who may do what in a match, and the log entry that each request becomes."""

import secrets
from typing import Literal

from barpoint import rules
from barpoint.match import ending, log
from barpoint.match.errors import RefereeError
from barpoint.match.state import CALL_NAMES, CALLS, MatchState
from barpoint.rules import Action, Color, Phase, Play

PlainActionType = Literal[
    "roll",  # also throws for the start
    "double",
    "take",
    "drop",
    "beaver",
    "raccoon",
    "accept",  # a resignation
    "refuse",
    "auto_play",  # let the engine make this play of a pure race
    "next_game",  # with a clock, it takes both players
    "end_session",  # stop an unlimited session between games
    "concede",  # the whole match; in a session, the game in hand, and stop there
    "claim",  # the match of an opponent who has gone
    "rematch",
    "cancel_rematch",  # decline the offer, or withdraw it
]

ActionType = PlainActionType | Literal["play", "resign"]

Request = PlainActionType | log.Played | log.Resigned

# A 25-point match takes about 3,000. A longer log can still be conceded or stopped.
MAX_ENTRIES = 50_000

# How long a clocked game waits for its second player.
READY_MILLISECONDS = 2 * 60 * 1000

_TYPES: dict[str, ActionType] = {"played": "play", "resigned": "resign"}


def allowed(state: MatchState, colors: list[Color], *, may_claim: bool = False) -> list[ActionType]:
    """What the holder of the seats `colors` may do now."""
    if not colors:
        return []
    if state.result:
        has_no_sequel = state.rematch or state.setup.event or state.result.ending == "abandoned"
        return [] if has_no_sequel else _afterwards(state, colors)
    if state.status != "playing":
        return [] if state.setup.event else ["concede"]
    can = _in_game(state, colors) if state.head < MAX_ENTRIES else []
    if state.setup.days and "resign" in can and isinstance(state.events[-1].action, rules.Refuse):
        can.remove("resign")  # each refusal brings fresh days, so offers could go on for ever
    is_between_games = state.game.actor is None
    can.append("end_session" if state.match.length is None and is_between_games else "concede")
    if may_claim:
        can.append("claim")
    return can


def _afterwards(state: MatchState, colors: list[Color]) -> list[ActionType]:
    if state.rematch_offers:
        is_own = colors[0] in state.rematch_offers
        return ["cancel_rematch"] if is_own else ["rematch", "cancel_rematch"]
    return ["rematch"] if state.head < MAX_ENTRIES or not state.is_online else []


def _in_game(state: MatchState, colors: list[Color]) -> list[ActionType]:
    if state.ready and state.ready.color in colors:
        return []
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
        is_automatic = not state.is_online and game.position.is_race
        return ["play", "auto_play", "resign"] if is_automatic else ["play", "resign"]
    if phase is Phase.RESIGNED:
        return ["accept", "refuse"]
    if game.may_beaver:
        return ["take", "drop", "beaver"]
    return ["take", "drop", "raccoon"] if game.may_raccoon else ["take", "drop"]


def check(
    state: MatchState, colors: list[Color], seq: int, request: Request, *, may_claim: bool = False
) -> None:
    """Whether a play is legal is found when its entry is applied."""
    action: ActionType = request if isinstance(request, str) else _TYPES[request.type]
    if not colors:
        raise RefereeError("forbidden", "You are watching this match, not playing in it.")
    ready = state.ready
    if seq != state.seq and not (ready and ready.asked_at == seq and ready.color not in colors):
        raise RefereeError("stale", "The match has moved on since then.")
    if action in allowed(state, colors, may_claim=may_claim):
        return
    if state.result:
        raise RefereeError("illegal", "The match is over.")
    if state.status != "playing":
        raise RefereeError("illegal", "The match has not begun.")
    if state.head >= MAX_ENTRIES:
        raise RefereeError("too_large", f"A match is limited to {MAX_ENTRIES:,} actions.")
    if action == "claim":
        raise RefereeError("illegal", "Your opponent has not been gone for long enough.")
    if ready and ready.color in colors:
        raise RefereeError("illegal", "Your opponent is not ready yet.")
    if state.actor and state.actor not in colors:
        raise RefereeError("illegal", "It is not your turn.")
    if action in CALLS:
        state.game.apply(CALLS[action])  # the rules give the best reason
    raise RefereeError("illegal", f"You cannot {action.replace('_', ' ')} now.")


def entry_for(
    state: MatchState, colors: list[Color], request: Request, *, is_alone: bool = False
) -> log.Entry:
    """For a request that has passed `check`. "auto_play" is for `engine_entry`.

    `is_alone` says that the opponent is not connected.
    """
    if not isinstance(request, str):
        return request
    # A request for both seats that names neither is taken as that of whoever must act, or trails.
    actor = state.game.actor
    color = actor if actor and actor in colors else min(colors, key=state.score.__getitem__)
    match request:
        case "roll" | "next_game" if _needs_both(state, is_alone):
            return log.Readied(color=color, wait=READY_MILLISECONDS)
        case "roll":
            return state.next_throw()
        case "next_game":
            return log.NextGame()
        case "end_session":
            return left(state, color if len(colors) == 1 else None, "stopped")
        case "concede" if state.status != "playing":
            return called_off(color)
        case "concede":
            return left(state, color, "conceded")
        case "claim":
            return left(state, color.opponent, "claimed")
        case "cancel_rematch":
            return log.RematchCancelled()
        case "rematch" if state.is_online and not state.rematch_offers:
            return log.RematchOffered(color=color)
        case "rematch":
            return log.Rematched(match_id=new_match_id())
        case _:
            return log.Called.model_validate({"type": request})


def _needs_both(state: MatchState, is_alone: bool) -> bool:
    """Nobody starts the clock on an opponent who has not come to the board."""
    if not state.clock or state.ready:
        return False
    return state.game.result is not None or (is_alone and not state.throws)


def left(state: MatchState, leaver: Color | None, reason: log.Ending) -> log.Ended:
    """Every end of a match that has begun and is not played out."""
    match, forfeit = state.match, None
    if leaver and (kind := state.forfeit(leaver)):
        match, forfeit = match.record(ending.forfeited(state.game, leaver, kind)), kind.name.lower()
    result = log.Result(winner=ending.winner_of(match, leaver), ending=reason, by=leaver)
    return log.Ended.model_validate({"result": result, "forfeit": forfeit})


def called_off(by: Color | None) -> log.Ended:
    """None stands for anyone but the players: an organiser, or the passing of time."""
    return log.Ended(result=log.Result(winner=None, ending="abandoned", by=by))


def new_match_id() -> str:
    """Unguessable, as it is all that an invitation holds, and without look-alike characters."""
    return "".join(secrets.choice("abcdefghjkmnpqrstuvwxyz23456789") for _ in range(14))


def engine_entry(state: MatchState, action: Action | None) -> log.Entry:
    """For the engine's decision. The dice are thrown here, where it cannot see them."""
    if isinstance(action, Play):
        return log.Played(steps=[(step.source, step.die) for step in action.steps])
    if isinstance(action, rules.Resign):
        return log.Resigned.model_validate({"kind": action.kind.name.lower()})
    if action is None:
        return state.next_throw()
    return log.Called(type=CALL_NAMES[action])


def timeout(state: MatchState, uptime: int) -> log.Entry | None:
    """What the passing of time alone brings about."""
    if state.clock and (late := state.clock.out_of_time(uptime)):
        return left(state, late, "timeout")
    if state.ready and uptime >= state.ready.until:
        return log.NextGame() if state.game.result else state.next_throw()
    return None
