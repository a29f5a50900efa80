"""Searching the decisions of a player's reviews, and what can be done with those found."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

import sqlalchemy as sa

from barpoint.evaluation import ERROR
from barpoint.formats import read_id
from barpoint.match import log
from barpoint.rules import Game
from barpoint.services import leaks
from barpoint.services.errors import Refusal
from barpoint.services.help import Embargo, Help
from barpoint.services.players import PlayerId
from barpoint.services.practice import Practice
from barpoint.services.reviews import Reviews
from barpoint.services.uploads import Uploads
from barpoint.storage import jobs, own_names, search, sides
from barpoint.storage.database import Database
from barpoint.storage.decisions import CubeOwner, Topic, dice_code
from barpoint.storage.jobs import UNFINISHED, JobState
from barpoint.storage.search import MOST_FOUND, Filters, Hit, Order
from barpoint.storage.sides import Scope, Whose

__all__ = [
    "MOST_FOUND",
    "CubeOwner",
    "Filters",
    "Found",
    "Order",
    "Scope",
    "Search",
    "Topic",
    "Whose",
    "dice_code",
]

MOST_PRACTISED = 20
MOST_NAMES = 500
LONGEST_NAME = 200
_QUEUED_AT_ONCE = 25


class Found(NamedTuple):
    hit: Hit
    game: Game


class Name(NamedTuple):
    name: str
    files: int
    own: bool


@dataclass(frozen=True)
class Coverage:
    """What a search looks through, and what it cannot yet."""

    matches: int
    opponents: list[tuple[str, int]]
    names: list[Name]
    undecided: int
    unreviewed: int
    waiting: int


class Search:
    def __init__(
        self, database: Database, reviews: Reviews, practice: Practice, uploads: Uploads, rule: Help
    ) -> None:
        self._database, self._reviews, self._practice = database, reviews, practice
        self._uploads, self._help = uploads, rule

    async def find(
        self, scope: Scope, filters: Filters, order: Order, skip: int, most: int
    ) -> tuple[int, list[Found]]:
        """How many there are, and those asked for. A position that one is facing is not found."""
        scope, embargo = await self._unsealed(scope)

        def read(connection: sa.Connection) -> tuple[int, list[Found]]:
            total, hits = search.find(connection, scope, filters, order, skip, most)
            found = (Found(hit, read_id(hit.xgid)) for hit in hits)
            shown = [each for each in found if not embargo.covers(each.game)]
            # To count it would tell as much as to show it.
            return total - (len(hits) - len(shown)) * (total <= MOST_FOUND), shown

        return await self._database.read(read)

    async def leaks(self, scope: Scope) -> tuple[int, list[leaks.Leak]]:
        """With the number of matches behind them."""
        scope, _ = await self._unsealed(scope)
        matches, halves = await self._database.read(lambda c: search.add_up(c, scope))
        return matches, leaks.rank(halves)

    async def practise(self, scope: Scope, filters: Filters, order: Order) -> list[str]:
        """Make puzzles of the first mistakes found, and give their ids."""
        player, puzzles = PlayerId(scope.player), list[str]()
        mistakes = replace(filters, least_loss=max(filters.least_loss or 0, ERROR))
        for hit, _ in (await self.find(scope, mistakes, order, 0, MOST_PRACTISED))[1]:
            place = hit.game, hit.event
            review, mistake, _ = await self._reviews.decision(player, hit.review_id, place)
            if mistake and (puzzle := await self._practice.add_mistake(player, review, mistake)):
                puzzles.append(puzzle)
        return list(dict.fromkeys(puzzles))

    async def coverage(self, player: PlayerId) -> Coverage:
        def read(connection: sa.Connection) -> Coverage:
            own, files = own_names.of(connection, player), own_names.in_files(connection, player)
            names = [Name(name, count, name in own) for name, count in files.items()]
            names.sort(key=lambda name: (not name.own, -name.files, name.name))
            opponents = sides.opponents(connection, Scope(player))
            coming = jobs.of_kind("upload", "review", "catalogue") & jobs.in_state(*UNFINISHED)
            return Coverage(
                matches=sum(count for _, count in opponents),
                opponents=[each for each in opponents if len(each[0]) <= LONGEST_NAME],
                names=[name for name in names if len(name.name) <= LONGEST_NAME],
                undecided=sides.count_undecided(connection, Scope(player)),
                unreviewed=len(_unreviewed(connection, player)),
                waiting=sum(tally.jobs for tally in jobs.tally(connection, player, coming)),
            )

        return await self._database.read(read)

    async def say_names(self, player: PlayerId, answers: Mapping[str, bool]) -> None:
        """Whether each is the player's own, in the files that are there and those to come."""

        def write(connection: sa.Connection) -> None:
            own_names.say(connection, player, answers)
            if len(own_names.said(connection, player)) > MOST_NAMES:
                raise Refusal("too_large", f"You can answer for {MOST_NAMES} names at most.")

        await self._database.write(write)

    async def review_played(self, player: PlayerId) -> int:
        """Queue some of the matches played here that have no review. Gives how many are left."""
        waiting = await self._database.read(lambda c: _unreviewed(c, player))
        for match_id in waiting[:_QUEUED_AT_ONCE]:
            await self._uploads.add_match_to_batch(player, match_id)
        return len(waiting[_QUEUED_AT_ONCE:])

    async def _unsealed(self, scope: Scope) -> tuple[Scope, Embargo]:
        embargo = await self._help.embargo(player := PlayerId(scope.player))
        return replace(scope, sealed=await self._help.sealed_reviews(player, embargo)), embargo


def _unreviewed(connection: sa.Connection, player: PlayerId) -> list[str]:
    """But for those in the batch, where a failure is shown and can be retried."""
    unread = jobs.of_kind("upload") & ~jobs.in_state(JobState.DONE)
    queued = {job.arguments.get("match_id") for job in jobs.select(connection, player, unread)}
    return [each for each in sides.unreviewed(connection, player, log.PLAYED) if each not in queued]
