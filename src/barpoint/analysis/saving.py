"""What the engine made of a moment, as text to keep beside the match's record."""

import json
from dataclasses import replace
from typing import Any

from barpoint.analysis.decisions import CubeEquities, Decision
from barpoint.analysis.matches import Moment
from barpoint.errors import BarpointError
from barpoint.evaluation import CubeChoice, Judge, Option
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
            "judge": decision.judge,
        }
    return json.dumps(verdict, separators=(",", ":"))


def restore_verdict(moment: Moment, text: str) -> Moment:
    """A missing field takes its default and an unknown one is ignored: neither needs a version."""
    verdict = json.loads(text)
    if verdict["version"] > VERSION:
        raise BarpointError("This review was made by a newer barpoint.")
    decision = None
    if "options" in verdict:
        options = tuple(_restore_option(moment.game, saved) for saved in verdict["options"])
        decision = Decision(
            moment.game,
            options,
            options[verdict["made"]],
            verdict.get("counted", True),
            CubeEquities(*cube[:3]) if (cube := verdict.get("cube")) else None,
            verdict.get("rollout_games"),
            Judge(verdict.get("judge", Judge.DEFAULT)),
        )
    return replace(moment, decision=decision, luck=verdict.get("luck"))


def closeness(text: str) -> tuple[int, int]:
    """How closely a moment was looked at: the games of its rollout, and then its plies."""
    verdict = json.loads(text)
    plies = verdict["options"][0][3] if "options" in verdict else 0
    return verdict.get("rollout_games") or 0, plies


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
    choice, equity, chances, *rest = saved[:6]
    action = (
        Play.from_steps(choice, game.position, game.dice)
        if game.dice
        else CubeChoice(choice).action
    )
    return Option(action, equity, tuple(chances), *rest)
