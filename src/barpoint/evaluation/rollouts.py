"""What a rollout is asked, and what it answers."""

import base64
import json
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass

from barpoint.evaluation.limit import EngineError, Judge, checked_judge
from barpoint.evaluation.values import CubeDecision, Evaluation
from barpoint.rules import Play

MOST_GAMES = 1_000_000
MOST_TURNS = 500
MOST_ROLLOUT_PLIES = 3

_LOG_VERSION = 1

OnProgress = Callable[[int, int], None]


@dataclass(frozen=True, slots=True)
class RolloutSettings:
    games: int = 1296
    """For each candidate, at most."""
    seed: int = 0
    stop_early: bool = True
    """Drop a play once it is clearly worse, and stop once the answer is clear."""
    _: KW_ONLY
    plies: int = 0
    """How far ahead each play in a game looks."""
    cube_plies: int = 1
    """The same for each cube decision."""
    judge: Judge = Judge.DEFAULT
    truncate: int | None = None
    """Judge a game where it stands after this many rolls."""
    target_error: float | None = None
    """Stop once no standard error is larger than this."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "judge", checked_judge(self.judge))
        if not 2 <= self.games <= MOST_GAMES:
            raise EngineError(f"A rollout is 2 to {MOST_GAMES:,} games, not {self.games:,}.")
        if self.seed < 0:
            raise EngineError(f"A seed is 0 or more, not {self.seed}.")
        for plies in self.plies, self.cube_plies:
            if plies not in range(MOST_ROLLOUT_PLIES + 1):
                raise EngineError(
                    f"A rollout looks 0 to {MOST_ROLLOUT_PLIES} plies ahead, not {plies}."
                )
        if self.truncate is not None and self.truncate not in range(1, MOST_TURNS + 1):
            raise EngineError(
                f"A game is truncated after 1 to {MOST_TURNS} rolls, not {self.truncate}."
            )
        if self.target_error is not None and not self.target_error > 0:
            raise EngineError(f"A target error is more than 0, not {self.target_error}.")


@dataclass(frozen=True, slots=True)
class RolledOutPlay:
    play: Play
    evaluation: Evaluation
    standard_error: float
    """Of the equity."""
    games: int


@dataclass(frozen=True, slots=True)
class RolledOutCube:
    decision: CubeDecision
    no_double_error: float
    """The standard error of that equity."""
    double_take_error: float
    games: int


class RolloutLog:
    """The games of a rollout, noted as they end. Pass it again, and only the rest are played."""

    def __init__(self) -> None:
        self.games = 0
        """A rollout of up to this many games, of the same candidates, has none left to play."""
        self._terms: dict[str, object] = {}
        self._results: dict[str, bytearray] = {}

    def to_json(self) -> str:
        results = {name: base64.b64encode(games).decode() for name, games in self._results.items()}
        facts = {"version": _LOG_VERSION, "games": self.games, "terms": self._terms}
        return json.dumps(facts | {"results": results})

    @classmethod
    def from_json(cls, text: str | bytes) -> "RolloutLog":
        log = cls()
        try:
            saved = json.loads(text)
            if saved["version"] != _LOG_VERSION:
                raise EngineError("This rollout was saved by a newer barpoint.")
            log.games, log._terms = int(saved["games"]), dict(saved["terms"])
            for name, games in saved["results"].items():
                log._results[name] = bytearray(base64.b64decode(games, validate=True))
        except EngineError:
            raise
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
            raise EngineError("This is not a saved rollout, or it is damaged.") from error
        return log


def logged_results(log: RolloutLog, terms: dict[str, object]) -> dict[str, bytearray]:
    """For the evaluator to add to: each candidate's games, which were all played on `terms`."""
    for name, earlier in log._terms.items():
        if earlier != terms.get(name):
            raise EngineError(
                f"The earlier rollout cannot be extended: its {name} was {earlier}, "
                f"not {terms.get(name)}."
            )
    log._terms = terms
    return log._results
