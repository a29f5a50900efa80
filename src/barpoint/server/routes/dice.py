"""What the Fair dice page checks and plots."""

from fastapi import APIRouter

from barpoint.rules import Roll
from barpoint.server.dependencies import App, Player
from barpoint.server.presenting import dice_view
from barpoint.server.protocol import Model
from barpoint.server.protocol.match import DiceView

router = APIRouter(tags=["dice"])


class MatchDice(Model):
    proof: DiceView
    throws: list[tuple[int, int]]
    """Every throw of the match, in order."""


class RollCount(Model):
    dice: tuple[int, int]
    yours: int
    opponents: int


class RollCounts(Model):
    rolls: list[RollCount]
    """All 21. Throws for the start are left out: they are never played as doubles."""


@router.get("/matches/{match_id}/dice")
async def match_dice(match_id: str, player: Player, app: App) -> MatchDice:
    """A match's throws, and once it has ended the seed that they follow from."""
    state, throws = await app.matches.throws(player, match_id)
    return MatchDice(proof=dice_view(state), throws=throws)


@router.get("/dice")
async def roll_counts(player: Player, app: App) -> RollCounts:
    """How often this browser and its opponents have thrown each roll, over all its matches."""
    counts = await app.matches.roll_counts(player)
    return RollCounts(
        rolls=[
            RollCount(dice=(r.high, r.low), yours=counts[r, True], opponents=counts[r, False])
            for r in Roll.ALL
        ]
    )
