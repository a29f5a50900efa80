"""What the engine made of a moment, as text to keep beside the match's record."""

import json
from dataclasses import replace
from typing import Any

from barpoint.analysis.decisions import CUBE_CHOICES, CubeEquities, Decision, Option
from barpoint.analysis.matches import Moment
from barpoint.errors import BarpointError
from barpoint.rules import Game, Play

VERSION = 1


def save_verdict(moment: Moment) -> str:
    verdict: dict[str, Any] = {"version": VERSION, "luck": _rounded(moment.luck)}
    if decision := moment.decision:
        verdict |= {
            "options": [_save_option(option) for option in decision.options],
            "made": decision.options.index(decision.made),
            "counted": decision.counted,
            "cube": decision.cube and list(map(_rounded, decision.cube)),
            "rollout_games": decision.rollout_games,
        }
    return json.dumps(verdict, separators=(",", ":"))


def restore_verdict(moment: Moment, text: str) -> Moment:
    verdict = json.loads(text)
    if verdict["version"] != VERSION:
        raise BarpointError("This review was made by a newer barpoint.")
    decision = None
    if "options" in verdict:
        options = tuple(_restore_option(moment.game, saved) for saved in verdict["options"])
        decision = Decision(
            moment.game,
            options,
            options[verdict["made"]],
            verdict["counted"],
            verdict["cube"] and CubeEquities(*verdict["cube"]),
            verdict["rollout_games"],
        )
    return replace(moment, decision=decision, luck=verdict["luck"])


def _rounded(number: float | None) -> float | None:
    return number and round(number, 5)


def _save_option(option: Option) -> list[object]:
    action = option.action
    return [
        [(step.source, step.die) for step in action.steps]
        if isinstance(action, Play)
        else option.name,
        _rounded(option.equity),
        list(map(_rounded, option.chances)),
        option.plies,
        _rounded(option.standard_error),
        _rounded(option.match_chance),
    ]


def _restore_option(game: Game, saved: list[Any]) -> Option:
    choice, equity, chances, *rest = saved
    action = (
        Play.from_steps(choice, game.position, game.dice) if game.dice else CUBE_CHOICES[choice]
    )
    return Option(action, equity, tuple(chances), *rest)
