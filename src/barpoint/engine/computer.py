"""The computer as an opponent. It is shown a game and nothing else, so it cannot know the dice."""

import random
from dataclasses import dataclass
from enum import IntEnum

from barpoint.engine.resigning import certain_loss
from barpoint.evaluation import EngineError, Evaluator, Judge, Limit, RankedPlay, should_double
from barpoint.rules import (
    BAR,
    OFF,
    Accept,
    Action,
    Beaver,
    Double,
    Drop,
    Game,
    Phase,
    Play,
    Raccoon,
    Refuse,
    Resign,
    Take,
)


class Level(IntEnum):
    EASY = 1
    MEDIUM = 2
    HARD = 3
    EXPERT = 4
    MASTER = 5


@dataclass(frozen=True, slots=True)
class _Style:
    limit: Limit
    blur: float
    """How far off, in equity, its feeling for a play or a double typically is."""
    worst_slip: float
    """It sees through any choice that loses more than this."""


_STYLES = {
    Level.EASY: _Style(Limit(plies=0), blur=0.31, worst_slip=0.40),
    Level.MEDIUM: _Style(Limit(plies=0), blur=0.16, worst_slip=0.28),
    Level.HARD: _Style(Limit(plies=0), blur=0.082, worst_slip=0.18),
    Level.EXPERT: _Style(Limit(plies=1), blur=0.041, worst_slip=0.10),
    Level.MASTER: _Style(Limit(3, seconds=0.6, judge=Judge.LARGE), blur=0, worst_slip=0),
}


class Computer:
    def __init__(self, engine: Evaluator, level: Level = Level.MASTER, *, seed: int | None = None):
        """`seed` makes the weaker levels' mistakes repeatable."""
        self._engine, self._style = engine, _STYLES[Level(level)]
        self._random = random.Random(seed)
        self.name = f"barpoint {Level(level).name.title()}"

    def act(self, game: Game, *, may_resign: bool = True) -> Action | None:
        """The decision of `game.actor`. None means that it wants the dice thrown.

        Turn `may_resign` off once an offer has been refused, or it will be made again.
        """
        match game.phase:
            case Phase.MOVE:
                return self._choose_play(game)
            case Phase.ROLL:
                if may_resign and (kind := certain_loss(game.position)):
                    return Resign(kind)
                return Double() if game.may_double and self._wants_to_double(game) else None
            case Phase.DOUBLED | Phase.BEAVERED | Phase.RACCOONED:
                return self._answer_offer(game)
            case Phase.RESIGNED:
                return Accept() if self._engine.accepts_resignation(game) else Refuse()
            case Phase.OPENING:
                return None
            case Phase.OVER:
                raise EngineError("The game is over.")

    def _choose_play(self, game: Game) -> Play:
        ranked = self._engine.rank_plays(game, self._style.limit)
        best = ranked[0]
        if not self._style.blur:
            return best.play
        plausible = [best, *(entry for entry in ranked[1:] if self._is_plausible(entry, best))]
        return max(plausible, key=self._appeal).play

    def _is_plausible(self, entry: RankedPlay, best: RankedPlay) -> bool:
        if entry.evaluation.equity < best.evaluation.equity - self._style.worst_slip:
            return False
        chances = best.evaluation.chances
        # With the game decided every play loses nothing, and any but the natural one looks absurd.
        if min(chances.win, chances.lose) < 0.01:
            return False
        # Even a beginner bears off when nothing can be hit.
        borne_off = entry.play.result.opponent[OFF]
        return not best.play.position.is_race or borne_off >= best.play.result.opponent[OFF]

    def _appeal(self, entry: RankedPlay) -> float:
        """Weaker players fear every blot and love every hit, and misjudge the rest at random."""
        before, after = entry.play.position, entry.play.result
        if before.is_race:
            return entry.evaluation.equity + self._random.gauss(0, self._style.blur / 10)
        blots = sum(count == 1 for count in after.opponent[1:BAR])
        hits = after.mover[BAR] - before.opponent[BAR]
        habit = 0.6 * hits - 0.6 * blots + self._random.gauss(0, 1)
        return entry.evaluation.equity + self._style.blur * habit

    def _misjudgement(self, lean: float) -> float:
        slip = 1.5 * self._style.blur * self._random.gauss(lean, 1)
        return min(max(slip, -self._style.worst_slip), self._style.worst_slip)

    def _wants_to_double(self, game: Game) -> bool:
        if game.cube_is_dead:
            return False
        cube = self._engine.judge_cube(game, self._style.limit)
        # Weaker players double late. They double from behind only where the score makes it right.
        if not cube.double and cube.evaluation.chances.win < 0.6:
            return False
        felt_take = cube.double_take + self._misjudgement(lean=-0.7)
        return should_double(cube.no_double, felt_take, cube.double_pass)

    def _answer_offer(self, game: Game) -> Action:
        cube = self._engine.judge_cube(game, self._style.limit)
        # Whichever offer this is, taking leaves twice the stake with the player who is not on roll.
        plain_take = cube.double_take if cube.plain_take is None else cube.plain_take
        taken = plain_take if game.actor is game.turn else -plain_take
        felt = taken + 2 * self._misjudgement(lean=0)
        if felt < -1:
            return Drop()
        # Beyond twice the stake, a redouble would only let the other side pass.
        if felt > 0 and 0 < taken < 2 and (game.may_beaver or game.may_raccoon):
            return Beaver() if game.may_beaver else Raccoon()
        return Take()
