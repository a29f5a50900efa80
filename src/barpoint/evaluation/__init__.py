"""What is asked about a position, and the answers, as plain values. Nothing here computes one."""

from barpoint.evaluation.evaluator import Evaluator
from barpoint.evaluation.limit import MOST_PLIES, EngineError, Judge, Limit
from barpoint.evaluation.rollouts import OnProgress, RolledOutCube, RolledOutPlay, RolloutSettings
from barpoint.evaluation.values import (
    Chances,
    CubeAction,
    CubeDecision,
    Equity,
    Evaluation,
    MatchChance,
    RankedPlay,
    should_double,
)

__all__ = [
    "MOST_PLIES",
    "Chances",
    "CubeAction",
    "CubeDecision",
    "EngineError",
    "Equity",
    "Evaluation",
    "Evaluator",
    "Judge",
    "Limit",
    "MatchChance",
    "OnProgress",
    "RankedPlay",
    "RolledOutCube",
    "RolledOutPlay",
    "RolloutSettings",
    "should_double",
]
