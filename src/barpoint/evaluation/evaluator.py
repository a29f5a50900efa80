"""All that analysis, the coach and the services ask of an engine."""

from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from typing import Any, Protocol

from barpoint.evaluation.limit import Limit
from barpoint.evaluation.races import EffectivePips
from barpoint.evaluation.rollouts import (
    OnProgress,
    RolledOutCube,
    RolledOutPlay,
    RolloutLog,
    RolloutSettings,
)
from barpoint.evaluation.values import CubeDecision, Evaluation, RankedPlay
from barpoint.rules import Game, Play, Roll, Rules
from barpoint.rules.step import Side


class RollResults(Protocol):
    """Every legal result of one roll, as arrays or as nested sequences."""

    @property
    def boards(self) -> Any:
        """Checker counts by result, side (the one that rolled first) and point."""

    @property
    def equities(self) -> Any:
        """By result, for the side that rolled, at 0 plies."""


class Evaluator(Protocol):
    """`barpoint.engine.Engine` is one. Several threads may ask at once."""

    @property
    def network_id(self) -> str:
        """Names the source of the numbers, and changes when they do."""

    def evaluate(self, game: Game, limit: Limit = ...) -> Evaluation:
        """For the player on roll, before rolling: dice and offers on the table are ignored."""

    def rank_plays(
        self, game: Game, limit: Limit = ..., *, include: Iterable[Play] = ...
    ) -> list[RankedPlay]:
        """Every play, best first. The best and those in `include` get the full depth."""

    def judge_cube(self, game: Game, limit: Limit = ...) -> CubeDecision:
        """Whether the player on roll should double, and the answer. The double may be pending."""

    def accepts_resignation(self, game: Game, limit: Limit = ...) -> bool:
        """Whether the offer on the table is worth as much as playing on."""

    def evaluate_rolls(self, game: Game) -> Mapping[Roll, Evaluation]:
        """For the player on roll, after each roll's best play at 0 plies."""

    def outcomes(self, game: Game) -> Mapping[Roll, RollResults]:
        """For each roll of the player on roll. With no legal play, the unchanged board."""

    def match_chance(
        self, rules: Rules, away: int, other_away: int, *, after_crawford: bool = ...
    ) -> float:
        """As a game begins, for the player who needs `away` points."""

    def effective_pips(self, side: Side) -> EffectivePips:
        """Of one side of a race, such as `position.mover`."""

    def roll_out_plays(
        self,
        game: Game,
        plays: Iterable[Play],
        settings: RolloutSettings = ...,
        executor: Executor | None = ...,
        on_progress: OnProgress | None = ...,
        *,
        log: RolloutLog | None = ...,
    ) -> list[RolledOutPlay]:
        """Best first. `on_progress` is told the games played and the games expected."""

    def roll_out_cube(
        self,
        game: Game,
        settings: RolloutSettings = ...,
        executor: Executor | None = ...,
        on_progress: OnProgress | None = ...,
        *,
        log: RolloutLog | None = ...,
    ) -> RolledOutCube: ...
