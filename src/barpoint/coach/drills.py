"""Exercises that need no match of one's own. Each is made from its number, the same every time."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto
from itertools import product
from random import Random

from barpoint.evaluation import Evaluator, Limit
from barpoint.evaluation.match_play import doubling_window
from barpoint.evaluation.races import trice
from barpoint.rules import ByColor, Color, Cube, Game, Position, Preset, Roll
from barpoint.rules.step import CHECKERS

TAKE_POINT_MARGIN = 2
"""In percentage points."""

_MATCH_LENGTH = 7
_INVENTED = 1_000
_MONEY = Game(rules=Preset.UNLIMITED.rules)

_OPENINGS = [(first, reply) for first, reply in product(Roll.ALL, repeat=2) if not first.is_double]
Random(0).shuffle(_OPENINGS)
# The cube, and what the taker and the doubler need. The shortest matches come first.
_SCORES = sorted(
    (
        (cube, taker, doubler)
        for cube in (1, 2)
        for taker, doubler in product(range(cube + 1, _MATCH_LENGTH + 1), repeat=2)
    ),
    key=lambda score: (score[0], max(score[1:])),
)


class Drill(StrEnum):
    OPENINGS = auto()
    PIPS = auto()
    RACES = auto()
    TAKE_POINTS = auto()

    @property
    def size(self) -> int:
        return {Drill.OPENINGS: len(_OPENINGS), Drill.TAKE_POINTS: len(_SCORES)}.get(
            self, _INVENTED
        )


@dataclass(frozen=True)
class Exercise:
    """White is to answer."""

    game: Game
    opening: tuple[Roll, str] | None = None
    """The roll and play that are being replied to."""


@dataclass(frozen=True)
class TakePoint:
    """Without gammons. The first three are the taker's chances to win the match."""

    passed: float
    won: float
    lost: float
    redoubles: bool
    """A loss ends the match anyway, so the taker redoubles at once and `won` allows for that."""
    dead: float
    live: float

    def is_met_by(self, percent: float) -> bool:
        """Of the figure as it is shown."""
        return round(abs(percent - round(100 * self.dead, 1)), 1) <= TAKE_POINT_MARGIN


def exercise(engine: Evaluator, drill: Drill, number: int) -> Exercise:
    rng = Random(f"{drill} {number}")
    match drill:
        case Drill.OPENINGS:
            first, reply = _OPENINGS[number]
            game = replace(_MONEY, turn=Color.BLACK, dice=first)
            play = engine.rank_plays(game)[0].play
            return Exercise(game.play(play).roll(reply), (first, str(play)))
        case Drill.PIPS:
            return Exercise(_middle_game(engine, rng))
        case Drill.RACES:
            race = replace(_MONEY, position=_close_race(rng))
            return Exercise(
                replace(race, turn=Color.BLACK).double() if rng.random() < 0.5 else race
            )
        case Drill.TAKE_POINTS:
            cube, taker, doubler = _SCORES[number]
            game = Game(
                turn=Color.BLACK,
                cube=Cube(cube, Color.BLACK if cube > 1 else None),
                score=ByColor(_MATCH_LENGTH - taker, _MATCH_LENGTH - doubler),
                length=_MATCH_LENGTH,
            )
            return Exercise(game.double())


def take_point(engine: Evaluator, game: Game) -> TakePoint:
    """For the player who has been doubled, in a match."""
    window = doubling_window(engine.match_chance, game, game.turn)
    assert window and game.length
    own, other = (game.length - game.score[color] for color in (game.turn.opponent, game.turn))
    cube = game.cube.value
    redoubles = other <= 2 * cube < own
    return TakePoint(
        passed=engine.match_chance(game.rules, own, other - cube),
        won=engine.match_chance(game.rules, own - (4 if redoubles else 2) * cube, other),
        lost=engine.match_chance(game.rules, own, other - 2 * cube),
        redoubles=redoubles,
        dead=window.dead_take_point,
        live=window.live_take_point,
    )


def _middle_game(engine: Evaluator, rng: Random) -> Game:
    game = _MONEY
    for _ in range(2 * rng.randint(4, 16)):
        thrown = game.roll(Roll.random(rng))
        if (after := thrown.play(engine.rank_plays(thrown, Limit(0))[0].play)).result:
            break
        game = after
    return replace(_MONEY, position=game.position_for(Color.WHITE))


def _close_race(rng: Random) -> Position:
    """From a little short of a double to a little beyond a take, by Trice's rule."""
    farthest = rng.randint(6, 12)
    checkers = CHECKERS if farthest > 6 else rng.randint(8, CHECKERS)
    # As in real races, most stand on the high points of the home board.
    weights = [1, 2, 3, 5, 6, 7, 2, 3, 1, 1, 1, 1][:farthest]

    def side() -> dict[int, int]:
        points = rng.choices(range(1, farthest + 1), weights, k=checkers)
        return {point: points.count(point) for point in points}

    while True:
        position = Position.from_points(side(), side())
        verdict = trice(position)
        if -4 <= verdict.roller - verdict.other <= 7:
            return position
