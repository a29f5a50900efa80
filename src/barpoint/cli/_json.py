"""The engine's answers as JSON for other programs."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from barpoint.rules import Play

if TYPE_CHECKING:
    from barpoint.engine import CubeDecision, Evaluation

_DIGITS = 6


def _chances(evaluation: "Evaluation") -> dict[str, float]:
    return {name: round(share, _DIGITS) for name, share in asdict(evaluation.chances).items()}


def play_json(play: Play, evaluation: "Evaluation") -> dict[str, Any]:
    return {
        "play": str(play),
        "after": play.result.id,
        "equity": round(evaluation.equity, _DIGITS),
        "chances": _chances(evaluation),
    }


def cube_json(cube: "CubeDecision") -> dict[str, Any]:
    return {
        "double": cube.double,
        "take": cube.take,
        "beaver": cube.beaver,
        "no_double": round(cube.no_double, _DIGITS),
        "double_take": round(cube.double_take, _DIGITS),
        "double_pass": cube.double_pass,
        "chances": _chances(cube.evaluation),
    }
