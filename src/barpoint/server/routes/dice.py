"""What the Fair dice page checks and plots."""

import collections

from fastapi import APIRouter

from barpoint.rules import Roll
from barpoint.server.dependencies import App, Db, Player, VisibleMatch
from barpoint.server.protocol import Model
from barpoint.server.protocol.match import DiceView
from barpoint.services.matches import log
from barpoint.storage import matches

router = APIRouter(tags=["dice"])

_THROWN = '{"type":"thrown"'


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
async def match_dice(match: VisibleMatch, db: Db, app: App) -> MatchDice:
    """A match's throws, and once it has ended the seed that they follow from."""
    proof = (await app.lobby.room(match.id, None)).state.dice_view
    rows = await db.read(lambda connection: matches.entries(connection, match.id))
    entries = (log.read_entry(row.entry) for row in rows if row.entry.startswith(_THROWN))
    return MatchDice(proof=proof, throws=[e.dice for e in entries if isinstance(e, log.Thrown)])


@router.get("/dice")
async def roll_counts(browser: Player, db: Db) -> RollCounts:
    """How often this browser and its opponents have thrown each roll, over all its matches."""
    counts = collections.Counter[tuple[Roll, bool]]()
    for text, is_own, count in await db.read(lambda c: matches.count_entries(c, browser, _THROWN)):
        entry = log.read_entry(text)
        if isinstance(entry, log.Thrown) and not entry.opening:
            counts[Roll(*entry.dice), is_own] += count
    return RollCounts(
        rolls=[
            RollCount(dice=(r.high, r.low), yours=counts[r, True], opponents=counts[r, False])
            for r in Roll.ALL
        ]
    )
