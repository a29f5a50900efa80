"""A match as one player is shown it. Nothing else about a match leaves the server."""

import functools

import msgspec

from barpoint import rules
from barpoint.match import log
from barpoint.match.clock import Clock
from barpoint.match.state import CALL_NAMES, Event, MatchState, Ready
from barpoint.rules import Color, Play
from barpoint.server.protocol.match import DiceView, MatchSummary, MatchView
from barpoint.server.views import (
    Fields,
    game_fields,
    kind_name,
    legal_fields,
    result_fields,
    tally_fields,
)
from barpoint.services.matches.news import Snapshot, Standing, Update
from barpoint.services.matches.service import ListedMatch


def match_view(standing: Standing, player: str) -> MatchView:
    return MatchView.model_validate_json(Viewer(player).view_json(standing))


class Viewer:
    """One page's messages. It keeps the part of the view that a move within a game leaves alone."""

    def __init__(self, player: str) -> None:
        self._player = player
        self._colors: list[Color] = []
        self._settled = ""

    def snapshot_json(self, snapshot: Snapshot) -> str:
        view, events = self.view_json(snapshot.standing), _events_json(snapshot.standing)
        return f'{{"type":"snapshot","view":{view},"events":{events}}}'

    def update_json(self, update: Update) -> str:
        standing = update.standing
        is_move = update.event and not standing.state.game.result
        view = self._after_move(standing) if is_move else self.view_json(standing)
        return f'{{"type":"update","view":{view},"event":{_event_json(update)}}}'

    def view_json(self, standing: Standing) -> str:
        self._colors = standing.state.colors_of(self._player)
        self._settled = _json({"you": self._colors, **_settled(standing.state)})[:-1]
        return self._after_move(standing)

    def _after_move(self, standing: Standing) -> str:
        game, can = standing.state.game, standing.allowed(self._colors)
        legal = (
            _json(legal_fields(game.position, game.dice)) if game.dice and "play" in can else "null"
        )
        return f'{self._settled},"can":{_json(can)},"legal":{legal},{_moving_json(standing)}'


def match_summary(match: ListedMatch, player: str) -> MatchSummary:
    summary = match.summary
    you = log.colors_of(summary.seats, player)
    return MatchSummary.model_validate(
        {
            "id": match.id,
            "mode": match.mode,
            "status": match.status,
            "players": players_fields(summary.seats),
            "you": you,
            "length": summary.length,
            "score": summary.score,
            "your_turn": match.waiting_for in you,
            "result": _result(match.result),
            "helped": summary.helped,
            "updated": match.updated,
        }
    )


def dice_view(state: MatchState) -> DiceView:
    return DiceView.model_validate(_dice(state))


# A room tells its members one after another, so these two are made once for all of them.
@functools.lru_cache(maxsize=1)
def _event_json(update: Update) -> str:
    return _json(update.event and _event(update.event))


@functools.lru_cache(maxsize=1)
def _moving_json(standing: Standing) -> str:
    """The fields that a move can change, and the closing brace."""
    state = standing.state
    fields = {
        "seq": state.seq,
        "game": game_fields(state.game),
        "forfeits": None if state.match.length else _forfeits(state),
        "ready": state.ready and _ready(state.ready, standing.uptime),
        "clock": _clock(state.clock.at(standing.uptime)) if state.clock else None,
    }
    return _json(fields)[1:]


def _settled(state: MatchState) -> Fields:
    return {
        "id": state.id,
        "mode": state.setup.mode,
        "status": state.status,
        "players": players_fields(state.seats),
        "score": tally_fields(state.score),
        "results": [result_fields(result) for result in state.results],
        "result": _result(state.result),
        "ended_by": state.result and state.result.by,
        "quick": state.setup.quick,
        "helped": state.helped,
        "dice": _dice(state),
        "rematch_offers": state.rematch_offers,
        "rematch": state.rematch,
        "rated": state.setup.rated,
        "event": state.setup.event,
        "days": state.setup.days,
        "public": state.setup.public,
    }


def _events_json(standing: Standing) -> str:
    return _json([_event(event) for event in standing.state.events])


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def players_fields(seats: dict[Color, log.Seat]) -> Fields:
    white, black = seats.get(Color.WHITE), seats.get(Color.BLACK)
    return {
        "white": white and {"name": white.name, "level": white.level, "account": white.account},
        "black": black and {"name": black.name, "level": black.level, "account": black.account},
    }


def _result(result: log.Result | None) -> Fields | None:
    return {"winner": result.winner, "ending": result.ending} if result else None


def _forfeits(state: MatchState) -> Fields | None:
    def points(leaver: Color) -> int:
        kind = state.forfeit(leaver)
        return state.game.cube.value * state.game.multiplier(kind) if kind else 0

    return {color.value: points(color) for color in Color} if state.actor else None


def _ready(ready: Ready, uptime: int) -> Fields:
    return {"color": ready.color, "starts_in": max(0, ready.until - uptime)}


def _clock(clock: Clock) -> Fields:
    return {
        "setting": {"reserve": clock.setting.reserve, "delay": clock.setting.delay},
        "reserve": tally_fields(clock.reserve),
        "running": clock.running,
        "delay": clock.delay,
    }


def _dice(state: MatchState) -> Fields:
    proof = state.proof
    shares = [{"pledge": pledge, "entropy": entropy} for pledge, entropy in state.shares]
    return {"commitment": proof.commitment, "shares": shares, "seed": proof.seed}


def _event(event: Event) -> Fields:
    game, action, color = event.before, event.action, event.before.actor
    if isinstance(action, rules.Open):
        dice = {"white": action.white, "black": action.black}
        return {"type": "opening", "number": event.throws, **dice}
    if event.dice:
        return {"type": "roll", "color": color, "number": event.throws, "dice": event.dice}
    if isinstance(action, Play):
        white = game.position_for(Color.WHITE)
        return {
            "type": "play",
            "color": color,
            "dice": (action.roll.high, action.roll.low),
            "steps": [
                {"source": step.source, "target": step.target, "die": step.die, "hit": step.hit}
                for step in action.steps
            ],
            "notation": str(action),
            "before": {"white": white.mover, "black": white.opponent},
        }
    if isinstance(action, rules.Resign):
        return {"type": "resign", "color": color, "kind": kind_name(action.kind)}
    call = CALL_NAMES[action]
    if game.resignation:
        return {"type": call, "color": color, "kind": kind_name(game.resignation.kind)}
    factor = 4 if call in ("beaver", "raccoon") else 2
    return {"type": call, "color": color, "value": factor * game.cube.value}
