"""What the score alone says of the cube: take points, doubling windows and gammon values."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple, Protocol

from barpoint.evaluation.values import Chances
from barpoint.rules import Color, Crawford, Cube, Game, Rules, WinKind

NO_GAMMONS = Chances(0.5, 0.0, 0.0, 0.0, 0.0)
# A network leaves a trace of gammons even where there can be none.
_CERTAIN = 0.9995


class MatchEquities(Protocol):
    """A match-equity table, such as `Evaluator.match_chance`."""

    def __call__(
        self, rules: Rules, away: int, other_away: int, *, after_crawford: bool = ...
    ) -> float: ...


@dataclass(frozen=True, slots=True)
class MatchScale:
    """The chance of winning the match is `even + per_point * equity`."""

    even: float
    per_point: float


@dataclass(frozen=True, slots=True)
class DoublingWindow:
    """In winning chances. With a dead cube nobody redoubles unless it costs nothing; with a live
    one everybody does so at exactly the other's take point. A real cube lies between."""

    doubling_point: float
    """The doubler's, where the window opens: a double on the last roll breaks even.

    Where gammons already do what a double would, it can lie beyond the window's other end.
    """
    dead_take_point: float
    """The taker's. The window closes at 1 less the take point."""
    live_take_point: float
    too_good_point: float | None
    """The doubler's, where playing on with a dead cube beats cashing. None if it never does."""


class _Ends(NamedTuple):
    """What a win and a loss are worth on average."""

    won: float
    lost: float

    def chance_for(self, worth: float) -> float:
        return (worth - self.lost) / (self.won - self.lost)


def match_scale(table: MatchEquities, game: Game) -> MatchScale | None:
    """For the player on roll, at the cube's present value. None in unlimited play."""
    if game.length is None:
        return None
    won, lost = _ends(table, game, game.turn, NO_GAMMONS)
    return MatchScale((won + lost) / 2, (won - lost) / 2)


def gammon_value(table: MatchEquities, game: Game, color: Color) -> float:
    """What turning a win into a gammon gains, over what turning it into a loss costs.

    That is 0.5 in unlimited play.
    """
    worth, cube = _worth(table, game, color), game.cube.value
    gammon = worth(cube * game.multiplier(WinKind.GAMMON))
    return (gammon - worth(cube)) / (worth(cube) - worth(-cube))


def doubling_window(
    table: MatchEquities, game: Game, doubler: Color, chances: Chances = NO_GAMMONS
) -> DoublingWindow | None:
    """None if `doubler` may not double, or can gain nothing by it.

    Of the doubler's `chances`, only the shares of gammons among wins and among losses count.
    """
    if not _has_use_of_cube(game, doubler):
        return None
    taker, taken = doubler.opponent, turned(game, doubler)
    cash = _worth(table, game, doubler)(game.cube.value)
    if _has_use_of_cube(taken, taker) and not _needs_more(taken, doubler):
        taken = turned(taken, taker)
    held, doubled = _ends(table, game, doubler, chances), _ends(table, taken, doubler, chances)
    risk, gain = held.lost - doubled.lost, doubled.won - held.won
    too_good = held.chance_for(cash)
    return DoublingWindow(
        doubling_point=risk / (risk + gain) if risk > 0 else 0.0,
        dead_take_point=1 - doubled.chance_for(cash),
        live_take_point=_live_take_point(table, game, taker, chances.flipped()),
        too_good_point=too_good if too_good < _CERTAIN else None,
    )


def turned(game: Game, doubler: Color) -> Game:
    """After a double and a take, whoever is on roll."""
    return replace(game, cube=Cube(2 * game.cube.value, doubler.opponent), cube_offers=0)


def _live_take_point(table: MatchEquities, game: Game, taker: Color, chances: Chances) -> float:
    """The taker's worth rises in a line from a sure loss to where they can cash in their turn."""
    worth, taken = _worth(table, game, taker), turned(game, taker.opponent)
    ends, passed = _ends(table, taken, taker, chances), worth(-game.cube.value)
    playing_on = ends.chance_for(passed)
    if not _has_use_of_cube(taken, taker):
        return playing_on
    cash_point = 1 - _live_take_point(table, taken, taker.opponent, chances.flipped())
    cashing = cash_point * ends._replace(won=worth(taken.cube.value)).chance_for(passed)
    # A taker with many gammons may do better never to cash.
    return min(cashing, playing_on)


def _has_use_of_cube(game: Game, color: Color) -> bool:
    in_play = game.rules.cube and game.crawford is not Crawford.DURING
    is_theirs = game.cube.owner is not color.opponent and game.cube.value < game.cube_limit
    return in_play and is_theirs and _needs_more(game, color)


def _needs_more(game: Game, color: Color) -> bool:
    """Whether a plain win would leave the match unfinished."""
    return game.length is None or game.score[color] + game.cube.value < game.length


def _worth(table: MatchEquities, game: Game, color: Color) -> Callable[[int], float]:
    """Of winning so many points, or losing them: the points, or the chance to win the match."""
    if game.length is None:
        return float
    own, other = game.length - game.score[color], game.length - game.score[color.opponent]
    return lambda points: table(
        game.rules, own - max(points, 0), other + min(points, 0), after_crawford=1 in (own, other)
    )


def _ends(table: MatchEquities, game: Game, color: Color, chances: Chances) -> _Ends:
    worth = _worth(table, game, color)

    def mean(sign: int, side: Chances) -> float:
        single, gammon, backgammon = (
            worth(sign * game.cube.value * game.multiplier(kind)) for kind in WinKind
        )
        more = side.win_gammon * (gammon - single) + side.win_backgammon * (backgammon - gammon)
        return single + (more / side.win if side.win else 0.0)

    return _Ends(mean(1, chances), mean(-1, chances.flipped()))
