"""Judge positions, plays and cube decisions, and play as the computer."""

from barpoint.engine.computer import Computer, Level
from barpoint.engine.engine import Engine
from barpoint.engine.network import NetworkError
from barpoint.engine.outcomes import Outcomes
from barpoint.engine.playing import PlayerError, play_match
from barpoint.evaluation import (
    Chances,
    CubeAction,
    CubeDecision,
    EngineError,
    Equity,
    Evaluation,
    Judge,
    Limit,
    MatchChance,
    RankedPlay,
    RolledOutCube,
    RolledOutPlay,
    RolloutLog,
    RolloutSettings,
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
    "Judge",
    "Level",
    "Limit",
    "MatchChance",
    "NetworkError",
    "Outcomes",
    "PlayerError",
    "RankedPlay",
    "RolledOutCube",
    "RolledOutPlay",
    "RolloutLog",
    "RolloutSettings",
    "play_match",
]
