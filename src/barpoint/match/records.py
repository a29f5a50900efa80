"""A match's log as the record that exports and reviews start from."""

from collections.abc import Iterable
from dataclasses import replace

from barpoint.formats import GameRecord, MatchInfo, MatchRecord, Stop, StopReason
from barpoint.match import log
from barpoint.match.state import MatchState, action_of
from barpoint.rules import Action, ByColor, Color, Game, Match, Open, Play, Roll

_LEVEL_NAMES = {1: "Easy", 2: "Medium", 3: "Hard", 4: "Expert", 5: "Master"}


def record_of(state: MatchState, entries: Iterable[log.Entry], date: str) -> MatchRecord:
    """`entries` are those that led to `state`."""
    start, moves = MatchState.new(state.id, state.setup).game, list[log.Move]()
    games = []
    for entry in entries:
        if isinstance(entry, log.Move):
            moves.append(entry)
        elif isinstance(entry, log.NextGame):
            games.append(_game(start, moves))
            start, moves = Match.of(start).record(games[-1].final).new_game(), []
    if moves or start.opened:
        games.append(_game(start, moves))
    if (last := state.game.result) and not games[-1].winner:
        games[-1] = replace(games[-1], stated=(last.winner, last.points))  # it was forfeited
    result, stop, conceded_by = state.result, None, None
    if result and result.ending not in ("played", "abandoned"):
        stop = Stop(StopReason(result.ending), result.by)
        if result.winner and result.ending != "stopped" and result.winner is not result.by:
            conceded_by = result.by
    return MatchRecord(
        players=ByColor(*(name_of(state.seats.get(color), color) for color in Color)),
        length=state.match.length,
        rules=state.match.rules,
        games=tuple(games),
        info=MatchInfo(site="barpoint", date=date),
        conceded_by=conceded_by,
        help_used=ByColor(*(color in state.helped for color in Color)),
        dice_proof=state.proof,
        stop=stop,
    )


def _game(start: Game, moves: list[log.Move]) -> GameRecord:
    # Only the checkers and dice are followed here, since the record replays the rest itself.
    position, roll, actions = start.position, start.dice, list[Action]()
    for move in moves:
        actions.append(action := action_of(move, position, roll))
        if isinstance(action, Play):
            position = action.result
        elif isinstance(action, Roll):
            roll = action
        elif isinstance(action, Open):
            opened = start.apply(action)
            position, roll = opened.position, opened.dice
    return GameRecord(start, tuple(actions))


def name_of(seat: log.Seat | None, color: Color) -> str:
    if seat and seat.level:
        return f"barpoint {_LEVEL_NAMES[seat.level]}"
    return seat.name if seat and seat.name else color.title()
