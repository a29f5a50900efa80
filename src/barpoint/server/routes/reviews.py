"""Reviews of matches played here, or brought as files."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Query, Request

from barpoint.formats import MAX_FILE_BYTES
from barpoint.server.dependencies import App, Id, Language, Player
from barpoint.server.guards import body_limit, large_body
from barpoint.server.protocol.jobs import JobView
from barpoint.server.protocol.reviews import (
    CloserLook,
    Repeat,
    Review,
    ReviewList,
    Started,
    StartedFromFile,
    TurnDetail,
)
from barpoint.server.review_views import detail_view, listing_view, review_view

router = APIRouter(prefix="/reviews", tags=["reviews"])

PageSize = Annotated[int | None, Query(ge=1, le=200)]
Cursor = Annotated[str | None, Query(pattern=r"^[0-9]{1,18}\.[A-Za-z0-9_-]{1,32}$")]


@router.get("")
async def list_reviews(
    app: App, player: Player, language: Language, limit: PageSize = None, before: Cursor = None
) -> ReviewList:
    """This player's reviews, newest first: all of them, unless there is a `limit`."""
    created, _, review_id = (before or "").partition(".")
    page = await app.reviews.page(player, limit, (int(created), review_id) if before else None)
    return ReviewList(
        reviews=[listing_view(listed, language) for listed in page.reviews],
        next=".".join(map(str, page.next)) if page.next else None,
    )


@router.post("", openapi_extra=body_limit(MAX_FILE_BYTES))
async def review_file(request: Request, app: App, player: Player) -> StartedFromFile:
    """Review the match file that is the request's body. Answers once it has been read."""
    review, position, repeated, continued = await app.uploads.review_file(
        player, await large_body(request)
    )
    return StartedFromFile(id=review, position=position, repeated=repeated, continued=continued)


@router.post("/of-match/{match_id}")
async def review_match(match_id: str, app: App, player: Player) -> Started:
    """Review a finished match. Asking twice gives the same review."""
    started = await app.uploads.review_match(player, match_id)
    return Started(id=started.review, position=None)


@router.get("/{review_id}")
async def get_review(review_id: Id, app: App, player: Player, language: Language) -> Review:
    """The progress of a review, and once it is finished, its findings."""
    return await asyncio.to_thread(review_view, await app.reviews.open(player, review_id), language)


@router.delete("/{review_id}", status_code=204)
async def remove_review(review_id: Id, app: App, player: Player) -> None:
    await app.reviews.remove(player, review_id)


@router.post("/{review_id}/again", status_code=204)
async def review_again(review_id: Id, repeat: Repeat, app: App, player: Player) -> None:
    """Judge the match afresh with the present network. If that stops, a finished review stands."""
    await app.reviews.begin_again(player, review_id, repeat.plies)


@router.get("/{review_id}/turns/{game}/{event}")
async def get_turn(
    review_id: Id, game: int, event: int, app: App, player: Player, language: Language
) -> TurnDetail:
    """The alternatives at one decision, and the coach's reasons."""
    return detail_view(await app.reviews.explain(player, review_id, (game, event), language))


@router.post("/{review_id}/turns/{game}/{event}", status_code=204)
async def look_closer(
    review_id: Id, game: int, event: int, look: CloserLook, app: App, player: Player
) -> None:
    """Search one decision deeper or roll it out. Answers when the new verdict is stored."""
    await app.reviews.look(player, review_id, (game, event), look.method)


@router.post("/{review_id}/turns/{game}/{event}/looks", status_code=202)
async def start_look(
    review_id: Id,
    game: int,
    event: int,
    look: CloserLook,
    app: App,
    player: Player,
    language: Language,
) -> JobView:
    """Search one decision deeper or roll it out. Answers at once, with the job to follow."""
    job = await app.reviews.start_look(player, review_id, (game, event), look.method)
    return JobView.of(job, language)
