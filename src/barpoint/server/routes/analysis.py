"""The analysis board's position, from an ID or as set up by hand. The coach gives the advice."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import Field

from barpoint.formats import gnu_id, read_id, xgid
from barpoint.rules import ByColor, Cube, Game, Rules
from barpoint.server.protocol import GameView, Incoming, LegalSteps, Model, Side
from barpoint.server.protocol.game import BoardView, CubeView, Tally
from barpoint.server.views import game_view, legal_steps
from barpoint.services import positions

router = APIRouter(prefix="/analysis", tags=["analysis"])


class Setup(Incoming):
    board: BoardView
    turn: Side
    dice: tuple[int, int] | None
    doubled: bool
    """The player on roll has doubled, and the other must answer."""
    cube: CubeView
    length: int | None
    score: Tally
    crawford: bool
    jacoby: bool
    beavers: bool


class PositionView(Model):
    game: GameView
    legal: LegalSteps | None
    xgid: str
    gnu_id: str


@router.get("/position")
async def from_id(text: Annotated[str, Query(alias="id"), Field(max_length=2000)]) -> PositionView:
    """Read an XGID or a GNU ID."""
    return _view(read_id(text))


@router.post("/position")
async def from_setup(setup: Setup) -> PositionView:
    """Check a position and give it its IDs."""
    game = positions.set_up(
        ByColor(setup.board.white, setup.board.black),
        setup.turn,
        setup.dice,
        doubled=setup.doubled,
        cube=Cube(setup.cube.value, setup.cube.owner),
        length=setup.length,
        score=ByColor(setup.score.white, setup.score.black),
        crawford=setup.crawford,
        rules=Rules(jacoby=setup.jacoby, beavers=setup.beavers),
    )
    return _view(game)


def _view(game: Game) -> PositionView:
    legal = legal_steps(game.position, game.dice) if game.dice and not game.result else None
    return PositionView(game=game_view(game), legal=legal, xgid=xgid(game), gnu_id=gnu_id(game))
