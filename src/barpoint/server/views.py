"""The rules' values in the shapes that pages draw, and back."""

import dataclasses
from functools import cache
from typing import cast

from barpoint import rules
from barpoint.formats import xgid
from barpoint.rules import (
    ByColor,
    Color,
    Game,
    Play,
    Position,
    Roll,
    Rules,
    step_graph,
)
from barpoint.server.protocol.game import (
    BoardView,
    GameView,
    LegalSteps,
    RuleSet,
    StepView,
    Tally,
    WinKind,
)

Fields = dict[str, object]
"""A model's fields as plain values. A live match sends these: models cost more than the move."""


def game_view(game: Game) -> GameView:
    return GameView.model_validate(game_fields(game))


def game_fields(game: Game) -> Fields:
    white, phase, dice = game.position_for(Color.WHITE), game.phase, game.dice
    white_pips, black_pips = white.pips
    return {
        "board": {"white": white.mover, "black": white.opponent},
        "phase": "play" if phase is rules.Phase.MOVE else phase.value,
        "turn": game.turn if game.opened else None,
        "actor": game.actor,
        "dice": (dice.high, dice.low) if dice else None,
        "cube": {"value": game.cube.value, "owner": game.cube.owner},
        "may_double": game.may_double,
        "resignation": kind_name(game.resignation.kind) if game.resignation else None,
        "score": tally_fields(game.score),
        "length": game.length,
        "crawford": game.crawford,
        "rules": _rule_fields(game.rules),
        "pips": {"white": white_pips, "black": black_pips},
        "race": white.is_race,
        "xgid": xgid(game),
        "result": result_fields(game.result) if game.result else None,
    }


def board_view(game: Game) -> BoardView:
    white = game.position_for(Color.WHITE)
    return BoardView(white=white.mover, black=white.opponent)


def tally_fields(numbers: ByColor[int]) -> Fields:
    return {"white": numbers.white, "black": numbers.black}


def tally(numbers: ByColor[int]) -> Tally:
    return Tally(white=numbers.white, black=numbers.black)


def rule_set(switches: Rules) -> RuleSet:
    return RuleSet(**dataclasses.asdict(switches))


@cache
def _rule_fields(switches: Rules) -> Fields:
    return dataclasses.asdict(switches)


def kind_name(kind: rules.WinKind) -> WinKind:
    return cast(WinKind, kind.name.lower())


def result_fields(result: rules.GameResult) -> Fields:
    return {
        "winner": result.winner,
        "kind": kind_name(result.kind),
        "ending": result.ending,
        "cube": result.stake,
        "multiplier": result.multiplier,
        "points": result.points,
    }


def step_views(play: Play) -> list[StepView]:
    return [StepView(source=s.source, target=s.target, die=s.die, hit=s.hit) for s in play.steps]


def legal_steps(position: Position, roll: Roll) -> LegalSteps:
    return LegalSteps.model_validate(legal_fields(position, roll))


def legal_fields(position: Position, roll: Roll) -> Fields:
    nodes = step_graph(position, roll)
    # Every step that leads to a node at all is part of a longest play.
    length, index = 1, 0
    while index := next((o for _, _, o in nodes[index] if o and isinstance(o, int)), 0):
        length += 1
    # Three ways to end a play from one node cannot all have the same result.
    is_open = any([outcome for _, _, outcome in node].count(0) > 2 for node in reversed(nodes))
    plays = () if is_open else position.plays(roll)
    forced = [(step.source, step.die) for step in plays[0].steps] if len(plays) == 1 else None
    return {"nodes": nodes, "length": 0 if forced == [] else length, "forced": forced}
