"""The leaderboard and the players' profiles, which anyone may read."""

from typing import Annotated

from fastapi import APIRouter, Query

from barpoint.server.dependencies import App, Player
from barpoint.server.protocol.club import (
    HeadToHead,
    LadderRung,
    Leaderboard,
    PlayerNames,
    Profile,
    RatedResult,
    RatedResults,
    RatingPoint,
)
from barpoint.services.club.ladder import Placed, Results, Rivalry, pr_of
from barpoint.services.times import moment

router = APIRouter(tags=["ratings"])

# In the query, since a name may hold a slash or be all dots.
Name = Annotated[str, Query(min_length=1, max_length=100)]


@router.get("/leaderboard")
async def show_leaderboard(
    player: Player,
    app: App,
    limit: Annotated[int, Query(ge=1, le=200)] = 50,
    offset: Annotated[int, Query(ge=0, le=10**6)] = 0,
) -> Leaderboard:
    """Every account that has played a rated match, the highest rating first."""
    page, more, own = await app.ladder.leaderboard(player, limit, offset)
    return Leaderboard(players=[*map(_rung, page)], more=more, you=_rung(own) if own else None)


@router.get("/players")
async def find_players(beginning: Name, app: App) -> PlayerNames:
    """A few accounts whose names begin like this, in any case."""
    return PlayerNames(names=await app.ladder.names(beginning))


@router.get("/profile")
async def show_profile(name: Name, player: Player, app: App) -> Profile:
    profile = await app.ladder.profile(player, name)
    against = profile.against_viewer
    return Profile(
        name=profile.account.name,
        joined=moment(profile.account.created),
        is_you=profile.account.id == player,
        standing=_rung(profile.placed) if profile.placed else None,
        best=profile.best,
        history=[RatingPoint(at=moment(at), rating=points) for at, points in profile.history],
        rivals=[_head_to_head(each) for each in profile.rivalries],
        against_you=_head_to_head(against) if against else None,
        **dict(_results(profile.results, player)),
    )


@router.get("/profile/results")
async def list_results(
    name: Name, before: Annotated[int, Query(ge=1, le=10**9)], player: Player, app: App
) -> RatedResults:
    return _results(await app.ladder.results(name, before), player)


def _rung(placed: Placed) -> LadderRung:
    rung = placed.rung
    return LadderRung(
        place=placed.place,
        name=rung.name,
        rating=rung.points,
        experience=rung.experience,
        wins=rung.wins,
        losses=rung.losses,
        pr=placed.pr,
    )


def _head_to_head(rivalry: Rivalry) -> HeadToHead:
    return HeadToHead(name=rivalry.name, wins=rivalry.wins, losses=rivalry.losses)


def _results(results: Results, viewer: str) -> RatedResults:
    shown = [
        RatedResult(
            # An id leads to its rematch, which may be a private match under way.
            match_id=each.match_id if viewer in (results.of, each.opponent) else None,
            opponent=each.opponent_name,
            ended=moment(each.at),
            length=each.length,
            won=each.won,
            change=each.change,
            rating=each.points,
            pr=pr_of(each),
        )
        for each in results.page
    ]
    return RatedResults(results=shown, before=results.page[-1].experience if results.more else None)
