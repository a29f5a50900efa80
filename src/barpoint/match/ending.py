"""Who wins when play stops early. Whoever leaves a match loses it; a session goes by its score."""

from dataclasses import replace

from barpoint.match import log
from barpoint.rules import Color, Ending, Game, GameResult, Match, WinKind
from barpoint.rules.scoring import leader
from barpoint.rules.step import BAR, HOME, OFF

_AVERAGE_ROLL = 8


def forfeit_kind(game: Game, leaver: Color) -> WinKind:
    """As a plain race from here would end, so that leaving is no way out of a gammon."""
    position = game.position_for(leaver)
    may_pass = game.cube_offers and game.actor is leaver
    if position.mover[OFF] or may_pass:
        return WinKind.SINGLE

    def pips_to(point: int) -> int:
        return sum(count * ahead for ahead, count in enumerate(position.mover[point:]))

    _, opponent_pips = position.pips
    if pips_to(BAR - HOME - 1) > opponent_pips:
        return WinKind.BACKGAMMON
    return WinKind.GAMMON if pips_to(HOME) + _AVERAGE_ROLL > opponent_pips else WinKind.SINGLE


def forfeited(game: Game, leaver: Color, kind: WinKind) -> Game:
    stake, multiplier = game.cube.value, game.multiplier(kind)
    result = GameResult(leaver.opponent, kind, Ending.RESIGNED, stake, multiplier)
    return replace(game, cube_offers=0, resignation=None, result=result)


def winner_of(match: Match, leaver: Color | None) -> Color | None:
    """`match` has any forfeited game counted."""
    return leader(match.score) if match.length is None else leaver and leaver.opponent


def as_of_today(result: log.Result, match: Match) -> log.Result:
    """The first release did not note who left, and gave a session to whoever stayed."""
    if result.by or not result.winner or result.ending == "stopped":
        return result
    leaver = result.winner.opponent
    winner = winner_of(match, leaver) or result.winner
    return log.Result(winner=winner, ending=result.ending, by=leaver)
