"""Links that let anybody read one position, collection or review, until they are revoked."""

import secrets
from dataclasses import replace
from typing import Literal

import sqlalchemy as sa

from barpoint.services.collections import Shown, contents, own_collection, own_position, shown
from barpoint.services.errors import Refusal
from barpoint.services.help import Help
from barpoint.services.players import PlayerId
from barpoint.services.reviews import Explained, Opened, Reviews
from barpoint.services.stored_reviews import own_review
from barpoint.services.times import wall_time
from barpoint.storage import collections
from barpoint.storage.collections import Described, Kept, Link
from barpoint.storage.database import Database
from barpoint.storage.reviews import Place

__all__ = ["Described", "Shareable", "Sharing", "subject_of"]

Shareable = Literal["position", "collection", "review"]

MOST_LINKS = 1_000
_OWN = {"position": own_position, "collection": own_collection, "review": own_review}


def subject_of(link: Link) -> tuple[Shareable, str]:
    if link.position_id:
        return "position", link.position_id
    return (
        ("collection", link.collection_id)
        if link.collection_id
        else ("review", link.review_id or "")
    )


class Sharing:
    def __init__(self, database: Database, reviews: Reviews, rule: Help) -> None:
        self._database, self._reviews, self._help = database, reviews, rule

    async def links(self, player: PlayerId) -> list[Described]:
        """Newest first."""
        return await self._database.read(lambda c: collections.links_of(c, player))

    async def share(self, player: PlayerId, kind: Shareable, subject: str) -> Described:
        """Asking again gives the same link, until that is revoked."""

        def write(connection: sa.Connection) -> Described:
            collections.lock_owner(connection, player)
            _OWN[kind](connection, player, subject)
            known = collections.links_of(connection, player)
            for each in known:
                if subject_of(each.link) == (kind, subject):
                    return each
            if len(known) >= MOST_LINKS:
                raise Refusal("too_large", f"You have {MOST_LINKS:,} links; revoke one.")
            link = Link(secrets.token_urlsafe(16), player, wall_time(), **{f"{kind}_id": subject})
            collections.add_link(connection, link)
            return next(
                each for each in collections.links_of(connection, player) if each.link == link
            )

        return await self._database.write(write)

    async def revoke(self, player: PlayerId, token: str) -> None:
        if not await self._database.write(lambda c: collections.remove_link(c, player, token)):
            raise _gone()

    async def positions(self, reader: PlayerId, token: str) -> tuple[str | None, list[Shown]]:
        """With the collection's name, unless the link is to one position only."""

        def read(connection: sa.Connection) -> tuple[str, str | None, list[Kept]]:
            link = collections.find_link(connection, token)
            if link and link.position_id:
                return link.owner, None, [own_position(connection, link.owner, link.position_id)]
            if link and link.collection_id:
                collection, kept = contents(connection, link.owner, link.collection_id)
                return link.owner, collection.name, kept
            raise _gone()

        owner, name, kept = await self._database.read(read)
        return name, await shown(kept, await self._help.embargo(PlayerId(owner), reader))

    async def review(self, reader: PlayerId, token: str) -> Opened:
        """Under the link's token, and with nothing of what its owner has done with it."""
        opened = await self._reviews.open(*await self._review_behind(token), reader)
        row = replace(opened.listed.row, id=token, color=None, match_id=None)
        return replace(
            opened,
            listed=opened.listed._replace(row=row, job=None, studied=None, shared=True),
            look=None,
        )

    async def turn(self, reader: PlayerId, token: str, place: Place, language: str) -> Explained:
        owner, review_id = await self._review_behind(token)
        return await self._reviews.explain(owner, review_id, place, language, reader=reader)

    async def _review_behind(self, token: str) -> tuple[PlayerId, str]:
        link = await self._database.read(lambda c: collections.find_link(c, token))
        if not (link and link.review_id):
            raise _gone()
        return PlayerId(link.owner), link.review_id


def _gone() -> Refusal:
    return Refusal("not_found", "This link has been revoked, or what it led to has been deleted.")
