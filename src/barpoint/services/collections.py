"""Collections of positions, each with a note and tags."""

import asyncio
import functools
import secrets
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

import sqlalchemy as sa

from barpoint.evaluation import CubeAction, Evaluator, Limit, best_cube_choice
from barpoint.formats import read_id, xgid
from barpoint.rules import Game, Phase
from barpoint.services.errors import Refusal
from barpoint.services.help import Embargo, Help
from barpoint.services.lanes import Lanes
from barpoint.services.players import PlayerId
from barpoint.services.reviews import Reviews
from barpoint.services.search import Found
from barpoint.services.times import wall_time
from barpoint.storage import collections
from barpoint.storage.collections import Collection, Kept
from barpoint.storage.database import Database
from barpoint.storage.reviews import Place

__all__ = ["Collection", "Collections", "Shown"]

MOST_COLLECTIONS = 200
MOST_POSITIONS = 1_000
LONGEST_NAME = 100
LONGEST_NOTE = 2_000
MOST_TAGS = 20
LONGEST_TAG = 40


class Shown(NamedTuple):
    kept: Kept
    game: Game
    withheld: bool
    """It is being faced in an online match, so it has no verdict, note or tags for now."""


class Collections:
    def __init__(self, database: Database, reviews: Reviews, lanes: Lanes, rule: Help) -> None:
        self._database, self._reviews, self._lanes, self._help = database, reviews, lanes, rule

    async def owned(self, player: PlayerId) -> list[Collection]:
        return await self._database.read(lambda c: collections.owned(c, player))

    async def create(self, player: PlayerId, name: str, found: Sequence[Found] = ()) -> Collection:
        """Empty, or with the positions of a search."""
        new = Collection(_new_id(), name, wall_time())
        kept = [
            Kept(_new_id(), h.xgid, "", "", h.made, h.best, h.loss, h.too_good) for h, _ in found
        ]

        def write(connection: sa.Connection) -> Collection:
            collections.lock_owner(connection, player)
            if len(collections.owned(connection, player)) >= MOST_COLLECTIONS:
                raise Refusal("too_large", f"You have {MOST_COLLECTIONS} collections; delete one.")
            collections.create(connection, player, new)
            collections.add_positions(connection, new.id, kept)
            return own_collection(connection, player, new.id)

        return await self._database.write(write)

    async def open(self, player: PlayerId, collection_id: str) -> tuple[Collection, list[Shown]]:
        collection, kept = await self._database.read(lambda c: contents(c, player, collection_id))
        return collection, await shown(kept, await self._help.embargo(player))

    async def with_answers(
        self, player: PlayerId, collection_id: str
    ) -> tuple[Collection, list[Shown]]:
        """Each with its best choice, which the engine gives where no review has."""
        collection, positions = await self.open(player, collection_id)
        embargo = await self._help.embargo(player)
        for position in positions:
            embargo.allow(position.game)
        # One short question after another, so that other players' hints can come in between.
        for index, (kept, game, _) in enumerate(positions):
            if kept.best is None:
                answered = await self._lanes.hint(
                    functools.partial(_answered, kept=kept, game=game)
                )
                positions[index] = Shown(answered, game, False)
        return collection, positions

    async def rename(self, player: PlayerId, collection_id: str, name: str) -> None:
        await self._database.write(
            lambda c: collections.rename(c, _to_change(c, player, collection_id).id, name)
        )

    async def remove(self, player: PlayerId, collection_id: str) -> None:
        await self._database.write(
            lambda c: collections.remove(c, _to_change(c, player, collection_id).id)
        )

    async def save(
        self,
        player: PlayerId,
        collection_id: str,
        position: str | tuple[str, Place],
        note: str,
        tags: Sequence[str],
    ) -> Shown:
        """By its ID, or from a review with its verdict. If it is there already, it gains these."""
        unsaved = await self._unsaved(player, position)

        def write(connection: sa.Connection) -> Kept:
            collection = _to_change(connection, player, collection_id)
            known = collections.tags_in(connection, collection.id)
            new = unsaved._replace(note=note, tags=_joined(tags, known))
            for old in collections.positions_in(connection, collection.id, new.xgid):
                collections.change_position(connection, both := _together(old, new))
                return both
            if collection.size >= MOST_POSITIONS:
                raise Refusal("too_large", f"A collection holds {MOST_POSITIONS:,} positions.")
            collections.add_positions(connection, collection.id, [new])
            return new

        kept = await self._database.write(write)
        return (await shown([kept], await self._help.embargo(player)))[0]

    async def annotate(
        self, player: PlayerId, position_id: str, note: str, tags: Sequence[str]
    ) -> None:
        def write(connection: sa.Connection) -> None:
            collections.lock_owner(connection, player)
            kept = own_position(connection, player, position_id)
            joined = _joined(tags, collections.tags_beside(connection, kept.id))
            collections.change_position(connection, kept._replace(note=note, tags=joined))

        await self._database.write(write)

    async def remove_position(self, player: PlayerId, position_id: str) -> None:
        def write(connection: sa.Connection) -> None:
            collections.lock_owner(connection, player)
            collections.remove_position(
                connection, own_position(connection, player, position_id).id
            )

        await self._database.write(write)

    async def _unsaved(self, player: PlayerId, position: str | tuple[str, Place]) -> Kept:
        if isinstance(position, str):
            return Kept(_new_id(), xgid(read_id(position)))
        _, decision, _ = await self._reviews.decision(player, *position)
        if decision is None:
            raise Refusal("not_found", "There was nothing to decide here.")
        verdict = decision.made.name, decision.best.name, decision.loss, decision.is_too_good
        return Kept(_new_id(), xgid(decision.game), "", "", *verdict)


def own_collection(connection: sa.Connection, player: str, collection_id: str) -> Collection:
    for collection in collections.owned(connection, player, collection_id):
        return collection
    raise Refusal("not_found", "There is no such collection.")


def own_position(connection: sa.Connection, player: str, position_id: str) -> Kept:
    if kept := collections.find_position(connection, player, position_id):
        return kept
    raise Refusal("not_found", "There is no such position.")


def contents(
    connection: sa.Connection, player: str, collection_id: str
) -> tuple[Collection, list[Kept]]:
    collection = own_collection(connection, player, collection_id)
    return collection, collections.positions_in(connection, collection.id)


async def shown(positions: list[Kept], embargo: Embargo) -> list[Shown]:
    def show(kept: Kept) -> Shown:
        withheld = embargo.covers(game := read_id(kept.xgid))
        return Shown(Kept(kept.id, kept.xgid) if withheld else kept, game, withheld)

    return await asyncio.to_thread(lambda: list(map(show, positions)))


def _to_change(connection: sa.Connection, player: PlayerId, collection_id: str) -> Collection:
    collections.lock_owner(connection, player)
    return own_collection(connection, player, collection_id)


def _new_id() -> str:
    return secrets.token_urlsafe(12)


def _joined(tags: Sequence[str], known: Sequence[str] = ()) -> str:
    """Each once, whatever its case, and spelt as it is `known` or else as it first came."""
    spellings = {folded: tag for tag in known for folded in _folded(tag)}
    spelt = []
    for tag in tags:
        spelt.append(next(filter(None, map(spellings.get, _folded(tag))), tag))
        spellings.update(dict.fromkeys(_folded(spelt[-1]), spelt[-1]))
    return " ".join(dict.fromkeys(spelt))


def _folded(tag: str) -> tuple[str, str]:
    """As most languages have it, and as Turkish does, where I is the capital of a dotless i."""
    tag = unicodedata.normalize("NFC", tag).replace("\u0130", "i")
    return tag.casefold(), tag.replace("I", "\u0131").casefold()


def _together(old: Kept, new: Kept) -> Kept:
    note = old.note if new.note in old.note else f"{old.note}\n\n{new.note}".strip()
    tags = _joined([*old.tags.split(), *new.tags.split()])
    if len(note) > LONGEST_NOTE or len(tags.split()) > MOST_TAGS:
        raise Refusal(
            "too_large",
            "This position is in the collection already, with no room for more notes or tags.",
        )
    return (old if new.best is None else new)._replace(id=old.id, note=note, tags=tags)


def _answered(engine: Evaluator, kept: Kept, game: Game) -> Kept:
    if game.phase is Phase.MOVE:
        return kept._replace(best=str(engine.rank_plays(game, Limit())[0].play))
    if game.phase is Phase.DOUBLED or (game.phase is Phase.ROLL and game.may_double):
        verdict = engine.judge_cube(game)
        too_good = game.phase is Phase.ROLL and verdict.action is CubeAction.TOO_GOOD
        return kept._replace(best=best_cube_choice(game, verdict).value, too_good=too_good)
    return kept
