"""The analysis board's position, from an ID or as set up by hand. The coach gives the advice."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import Field

from barpoint.formats import gnu_id, read_id, xgid
from barpoint.rules import ByColor, Crawford, Cube, Game, Position, Roll, Rules, SetupError
from barpoint.server.protocol import GameView, Incoming, LegalSteps, Model, Side
from barpoint.server.protocol.game import BoardView, CubeView, Tally
from barpoint.server.views import game_view, legal_steps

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
async def from_id(text: Annotated[str, Query(alias="id"), Field(max_length=200)]) -> PositionView:
    """Read an XGID or a GNU ID."""
    return _view(read_id(text))


@router.post("/position")
async def from_setup(setup: Setup) -> PositionView:
    """Check a position and give it its IDs."""
    turn = setup.turn
    sides = ByColor(setup.board.white, setup.board.black)
    game = Game(
        Position(sides[turn], sides[turn.opponent]),
        turn,
        Roll(*setup.dice) if setup.dice else None,
        cube=Cube(setup.cube.value, setup.cube.owner),
        score=ByColor(setup.score.white, setup.score.black),
        length=setup.length,
        crawford=Crawford.DURING if setup.crawford else Crawford.BEFORE,
        rules=Rules(jacoby=setup.jacoby, beavers=setup.beavers),
    )
    if game.result:
        raise SetupError("Each side needs at least one checker on the board.")
    return _view(game.double() if setup.doubled else game)


def _view(game: Game) -> PositionView:
    legal = legal_steps(game.position, game.dice) if game.dice and not game.result else None
    return PositionView(game=game_view(game), legal=legal, xgid=xgid(game), gnu_id=gnu_id(game))
