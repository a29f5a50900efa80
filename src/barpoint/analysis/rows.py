"""A judged decision as plain values, for a data frame or a spreadsheet."""

from typing import TypedDict

from barpoint.analysis.decisions import Decision
from barpoint.formats import xgid
from barpoint.rules import Crawford


class Row(TypedDict):
    """Scores, pips and figures are the decider's. docs/programming.md explains the columns."""

    game: int
    move: int
    player: str
    color: str
    kind: str
    xgid: str
    length: int
    score: int
    opponent_score: int
    crawford: bool
    cube: int
    dice: str
    pips: int
    opponent_pips: int
    race: bool
    made: str
    best: str
    equity: float
    best_equity: float
    loss: float
    label: str
    counted: bool
    win: float
    plies: int
    judge: str


def row_of(decision: Decision, game_number: int, move: int, player: str) -> Row:
    game, color = decision.game, decision.color
    pips, opponent_pips = game.position_for(color).pips
    return Row(
        game=game_number,
        move=move,
        player=player,
        color=color.value,
        kind=decision.kind.value,
        xgid=xgid(game),
        length=game.length or 0,
        score=game.score[color],
        opponent_score=game.score[color.opponent],
        crawford=game.crawford is Crawford.DURING,
        cube=game.cube.value,
        dice=str(game.dice or ""),
        pips=pips,
        opponent_pips=opponent_pips,
        race=game.position.is_race,
        made=decision.made.name,
        best=decision.best.name,
        equity=round(decision.made.equity, 5),
        best_equity=round(decision.best.equity, 5),
        loss=round(decision.loss, 5),
        label=decision.label.value,
        counted=decision.counted,
        win=round(decision.best.chances[0], 5),
        plies=decision.best.plies,
        judge=decision.judge.value,
    )
