"""Read-only links to a position, a collection or a review."""

import asyncio

from fastapi import APIRouter

from barpoint.server.dependencies import App, Id, Language, Player
from barpoint.server.protocol.reviews import Review, TurnDetail
from barpoint.server.protocol.study import LinkView, NewLink, Positions
from barpoint.server.review_views import detail_view, review_view
from barpoint.server.study_views import positions_view
from barpoint.services.sharing import Described, subject_of

router = APIRouter(tags=["study"])


@router.get("/links")
async def list_links(app: App, player: Player) -> list[LinkView]:
    """This player's, newest first."""
    return list(map(_view, await app.sharing.links(player)))


@router.post("/links")
async def make_link(new: NewLink, app: App, player: Player) -> LinkView:
    """Asking again gives the same link, until that is revoked."""
    return _view(await app.sharing.share(player, new.kind, new.subject))


@router.delete("/links/{token}", status_code=204)
async def revoke_link(token: Id, app: App, player: Player) -> None:
    await app.sharing.revoke(player, token)


@router.get("/shared/{token}/positions")
async def shared_positions(token: Id, app: App, player: Player) -> Positions:
    """The position or the collection behind a link."""
    return await asyncio.to_thread(positions_view, *await app.sharing.positions(player, token))


@router.get("/shared/{token}/review")
async def shared_review(token: Id, app: App, player: Player, language: Language) -> Review:
    """The review behind a link. Its id is the token."""
    return await asyncio.to_thread(review_view, await app.sharing.review(player, token), language)


@router.get("/shared/{token}/turns/{game}/{event}")
async def shared_turn(
    token: Id, game: int, event: int, app: App, player: Player, language: Language
) -> TurnDetail:
    return detail_view(await app.sharing.turn(player, token, (game, event), language))


def _view(described: Described) -> LinkView:
    link, title, place, played_on, white, black = described
    kind, subject = subject_of(link)
    return LinkView(
        token=link.token,
        kind=kind,
        subject=subject,
        title=title,
        created=link.created,
        place=place,
        played_on=played_on or None,
        score=None if white is None or black is None else (white, black),
    )
