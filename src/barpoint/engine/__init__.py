"""Judge positions, plays and cube decisions, and play as the computer."""

from barpoint.engine.computer import Computer, Level
from barpoint.engine.engine import Engine
from barpoint.engine.network import NetworkError
from barpoint.engine.outcomes import Outcomes
from barpoint.engine.rollout import RolledOutCube, RolledOutPlay, RolloutSettings
from barpoint.engine.values import (
    Chances,
    CubeAction,
    CubeDecision,
    EngineError,
    Equity,
    Evaluation,
    Limit,
    MatchChance,
    RankedPlay,
)

__all__ = [
    "Chances",
    "Computer",
    "CubeAction",
    "CubeDecision",
    "Engine",
    "EngineError",
    "Equity",
    "Evaluation",
    "Level",
    "Limit",
    "MatchChance",
    "NetworkError",
    "Outcomes",
    "RankedPlay",
    "RolledOutCube",
    "RolledOutPlay",
    "RolloutSettings",
]
