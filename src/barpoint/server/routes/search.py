"""Searching the decisions of all one's reviews."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Query

from barpoint.server.dependencies import App, Player
from barpoint.server.protocol import Model
from barpoint.server.protocol.study import (
    Coverage,
    Criteria,
    FoundDecisions,
    Leaks,
    NameInFiles,
    Names,
    PagedCriteria,
    Period,
)
from barpoint.server.study_views import found_view, leak_view, search_for
from barpoint.services.search import MOST_FOUND, Scope

router = APIRouter(prefix="/search", tags=["study"])


class MadePuzzles(Model):
    puzzles: list[str]


class Queued(Model):
    left: int
    """Ask again until it is 0."""


@router.get("/decisions")
async def find_decisions(
    criteria: Annotated[PagedCriteria, Query()], app: App, player: Player
) -> FoundDecisions:
    """Among those that count towards a rating, in finished reviews."""
    total, found = await app.search.find(
        *search_for(player, criteria), criteria.skip, criteria.limit
    )
    decisions = await asyncio.to_thread(lambda: list(map(found_view, found)))
    return FoundDecisions(
        total=min(total, MOST_FOUND), more=total > MOST_FOUND, decisions=decisions
    )


@router.post("/puzzles")
async def practise_found(criteria: Criteria, app: App, player: Player) -> MadePuzzles:
    """Make the first 20 errors and blunders found into puzzles that are due now."""
    return MadePuzzles(puzzles=await app.search.practise(*search_for(player, criteria)))


@router.get("/leaks")
async def rank_leaks(period: Annotated[Period, Query()], app: App, player: Player) -> Leaks:
    """Where this player's equity goes."""
    matches, leaks = await app.search.leaks(Scope(player, **dict(period)))
    return Leaks(matches=matches, leaks=list(map(leak_view, leaks)))


@router.get("/coverage")
async def get_coverage(app: App, player: Player) -> Coverage:
    """What a search looks through, and what it cannot yet."""
    found = await app.search.coverage(player)
    names = [NameInFiles(**name._asdict()) for name in found.names]
    return Coverage.model_validate(vars(found) | {"names": names})


@router.put("/names", status_code=204)
async def say_names(names: Names, app: App, player: Player) -> None:
    """Say which names in files are yours. It holds for the files already there too."""
    await app.search.say_names(player, names.own)


@router.post("/unreviewed")
async def review_played(app: App, player: Player) -> Queued:
    """Add some of the matches played here that have no review to the batch."""
    return Queued(left=await app.search.review_played(player))
