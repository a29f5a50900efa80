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
    CubeView,
    GameResult,
    GameView,
    LegalSteps,
    Phase,
    RuleSet,
    StepOption,
    StepView,
    Tally,
    WinKind,
)


def game_view(game: Game) -> GameView:
    white = game.position_for(Color.WHITE)
    return GameView(
        board=board_view(game),
        phase="play" if game.phase is rules.Phase.MOVE else cast(Phase, game.phase.value),
        turn=game.turn if game.opened else None,
        actor=game.actor,
        dice=(game.dice.high, game.dice.low) if game.dice else None,
        cube=CubeView(value=game.cube.value, owner=game.cube.owner),
        may_double=game.may_double,
        resignation=kind_name(game.resignation.kind) if game.resignation else None,
        score=tally(game.score),
        length=game.length,
        crawford=game.crawford,
        rules=rule_set(game.rules),
        pips=tally(ByColor(*white.pips)),
        race=game.position.is_race,
        xgid=xgid(game),
        result=result_view(game.result) if game.result else None,
    )


def board_view(game: Game) -> BoardView:
    white = game.position_for(Color.WHITE)
    return BoardView(white=white.mover, black=white.opponent)


def tally(numbers: ByColor[int]) -> Tally:
    return Tally(white=numbers.white, black=numbers.black)


@cache
def rule_set(switches: Rules) -> RuleSet:
    return RuleSet(**dataclasses.asdict(switches))


def kind_name(kind: rules.WinKind) -> WinKind:
    return cast(WinKind, kind.name.lower())


def result_view(result: rules.GameResult) -> GameResult:
    return GameResult(
        winner=result.winner,
        kind=kind_name(result.kind),
        ending=result.ending,
        cube=result.stake,
        multiplier=result.multiplier,
        points=result.points,
    )


def step_views(play: Play) -> list[StepView]:
    return [StepView(source=s.source, target=s.target, die=s.die, hit=s.hit) for s in play.steps]


def legal_steps(position: Position, roll: Roll) -> LegalSteps:
    nodes = cast(list[list[StepOption]], step_graph(position, roll))
    # Nodes are numbered breadth first, so the last is among the deepest.
    depths = [0] * len(nodes)
    is_open = False
    for index, node in enumerate(nodes):
        outcomes = [outcome for _, _, outcome in node if isinstance(outcome, int)]
        for outcome in filter(None, outcomes):
            depths[outcome] = depths[index] + 1
        # Three ways to end a play from one node cannot all have the same result.
        is_open = is_open or outcomes.count(0) > 2
    plays = () if is_open else position.plays(roll)
    forced = [(step.source, step.die) for step in plays[0].steps] if len(plays) == 1 else None
    return LegalSteps.model_construct(
        nodes=nodes, length=0 if forced == [] else depths[-1] + 1, forced=forced
    )
