"""A match as one player is shown it. Nothing else about a match leaves the server."""

import functools

from barpoint import rules
from barpoint.match import log
from barpoint.match.clock import Clock
from barpoint.match.state import CALL_NAMES, Event, MatchState
from barpoint.rules import Color, Play
from barpoint.server.protocol.game import Tally
from barpoint.server.protocol.match import (
    ClockSetting,
    ClockView,
    CubeEvent,
    DiceView,
    GameEvent,
    MatchResult,
    MatchSummary,
    MatchView,
    OpeningEvent,
    OwnView,
    Players,
    PlayerView,
    PlayEvent,
    ResignEvent,
    RollEvent,
    Share,
    SharedView,
)
from barpoint.server.views import (
    board_view,
    game_view,
    kind_name,
    legal_steps,
    result_view,
    step_views,
    tally,
)
from barpoint.services.matches.news import Snapshot, Standing, Update
from barpoint.services.matches.service import ListedMatch


def match_view(standing: Standing, player: str) -> MatchView:
    return MatchView(**dict(_shared_view(standing)), **dict(_own_view(standing, player)))


def snapshot_json(snapshot: Snapshot, player: str) -> str:
    view = _view_json(snapshot.standing, player)
    events = ",".join(_event(event).model_dump_json() for event in snapshot.standing.state.events)
    return f'{{"type":"snapshot","view":{view},"events":[{events}]}}'


def update_json(update: Update, player: str) -> str:
    view = _view_json(update.standing, player)
    return f'{{"type":"update","view":{view},"event":{_event_json(update)}}}'


def match_summary(match: ListedMatch, player: str) -> MatchSummary:
    summary = match.summary
    you = log.colors_of(summary.seats, player)
    return MatchSummary(
        id=match.id,
        mode=match.mode,
        status=match.status,
        players=_players(summary.seats),
        you=you,
        length=summary.length,
        score=Tally(white=summary.score[Color.WHITE], black=summary.score[Color.BLACK]),
        your_turn=match.waiting_for in you,
        result=_result(match.result),
        helped=list(summary.helped),
        updated=match.updated,
    )


def dice_view(state: MatchState) -> DiceView:
    proof = state.proof
    shares = [Share(pledge=share.pledge, entropy=share.entropy) for share in state.shares]
    return DiceView(commitment=proof.commitment, shares=shares, seed=proof.seed)


def _view_json(standing: Standing, player: str) -> str:
    return f"{_shared_json(standing)[:-1]},{_own_view(standing, player).model_dump_json()[1:]}"


# A room tells its members one after another, so these two are made once for all of them.
@functools.lru_cache(maxsize=1)
def _shared_json(standing: Standing) -> str:
    return _shared_view(standing).model_dump_json()


@functools.lru_cache(maxsize=1)
def _event_json(update: Update) -> str:
    return _event(update.event).model_dump_json() if update.event else "null"


def _shared_view(standing: Standing) -> SharedView:
    state = standing.state
    return SharedView(
        id=state.id,
        seq=state.seq,
        mode=state.setup.mode,
        status=state.status,
        players=_players(state.seats),
        game=game_view(state.game),
        score=tally(state.score),
        results=[result_view(result) for result in state.results],
        result=_result(state.result),
        helped=list(state.helped),
        clock=_clock(state.clock.at(standing.uptime)) if state.clock else None,
        dice=dice_view(state),
        rematch_offers=list(state.rematch_offers),
        rematch=state.rematch,
    )


def _own_view(standing: Standing, player: str) -> OwnView:
    game, colors = standing.state.game, standing.state.colors_of(player)
    can = standing.allowed(colors)
    legal = legal_steps(game.position, game.dice) if game.dice and "play" in can else None
    return OwnView(you=colors, can=can, legal=legal)


def _players(seats: dict[Color, log.Seat]) -> Players:
    shown = {color: PlayerView(name=seat.name, level=seat.level) for color, seat in seats.items()}
    return Players(white=shown.get(Color.WHITE), black=shown.get(Color.BLACK))


def _result(result: log.Result | None) -> MatchResult | None:
    return MatchResult(winner=result.winner, ending=result.ending) if result else None


def _clock(clock: Clock) -> ClockView:
    return ClockView(
        setting=ClockSetting(reserve=clock.setting.reserve, delay=clock.setting.delay),
        reserve=tally(clock.reserve),
        running=clock.running,
        delay=clock.delay,
    )


def _event(event: Event) -> GameEvent:
    game, action = event.before, event.action
    if isinstance(action, rules.Open):
        return OpeningEvent(number=event.throws, white=action.white, black=action.black)
    color = game.actor
    assert color
    if event.dice:
        return RollEvent(color=color, number=event.throws, dice=event.dice)
    if isinstance(action, Play):
        return PlayEvent(
            color=color,
            dice=(action.roll.high, action.roll.low),
            steps=step_views(action),
            notation=str(action),
            before=board_view(game),
        )
    if isinstance(action, rules.Resign):
        return ResignEvent(type="resign", color=color, kind=kind_name(action.kind))
    call = CALL_NAMES[action]
    if call == "accept" or call == "refuse":
        assert game.resignation
        return ResignEvent(type=call, color=color, kind=kind_name(game.resignation.kind))
    factor = 4 if call in ("beaver", "raccoon") else 2
    return CubeEvent(type=call, color=color, value=factor * game.cube.value)
