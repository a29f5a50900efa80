"""What is asked about a position, and the answers, as plain values. Nothing here computes one."""

from barpoint.evaluation.evaluator import Evaluator
from barpoint.evaluation.limit import MOST_PLIES, EngineError, Judge, Limit
from barpoint.evaluation.options import Choice, CubeChoice, Option, best_cube_choice, cube_options
from barpoint.evaluation.rollouts import (
    OnProgress,
    RolledOutCube,
    RolledOutPlay,
    RolloutLog,
    RolloutSettings,
)
from barpoint.evaluation.thresholds import BAD_CUBE, BLUNDER, ERROR, Label, reaches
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
    "BAD_CUBE",
    "BLUNDER",
    "ERROR",
    "MOST_PLIES",
    "Chances",
    "Choice",
    "CubeAction",
    "CubeChoice",
    "CubeDecision",
    "EngineError",
    "Equity",
    "Evaluation",
    "Evaluator",
    "Judge",
    "Label",
    "Limit",
    "MatchChance",
    "OnProgress",
    "Option",
    "RankedPlay",
    "RolledOutCube",
    "RolledOutPlay",
    "RolloutLog",
    "RolloutSettings",
    "best_cube_choice",
    "cube_options",
    "reaches",
    "should_double",
]
