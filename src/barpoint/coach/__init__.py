"""The coach: why the engine's play or cube decision is right, from facts on the board."""

from importlib import import_module
from typing import TYPE_CHECKING

from barpoint.coach.plans import Plan, game_plans
from barpoint.coach.reasons import Kind, Reason, Span
from barpoint.coach.showing import play_out

if TYPE_CHECKING:
    from barpoint.coach.cube import CubeAdvice, explain_cube
    from barpoint.coach.plays import PlayAdvice, explain_play

__all__ = [
    "CubeAdvice",
    "Kind",
    "Plan",
    "PlayAdvice",
    "Reason",
    "Span",
    "explain_cube",
    "explain_play",
    "game_plans",
    "play_out",
]

_NEED_NUMPY = {
    "CubeAdvice": "cube",
    "explain_cube": "cube",
    "PlayAdvice": "plays",
    "explain_play": "plays",
}


def __getattr__(name: str) -> object:
    """Import NumPy only on use, so that the server starts without it."""
    if name not in _NEED_NUMPY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_NEED_NUMPY[name]}"), name)
