"""Who may get help: nobody on an online match that they are playing, until it has ended.

Whatever gives the engine's opinion asks here first. docs/online.md gives the rule in full.
"""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass
from typing import NamedTuple

from barpoint.formats import MatchRecord, read_id
from barpoint.match.seating import Terms
from barpoint.rules import Game, Play, Position, Roll
from barpoint.services import stored_reviews
from barpoint.services.errors import Refusal
from barpoint.services.matches.service import Matches, SeenMatch
from barpoint.services.players import PlayerId
from barpoint.storage import former_seats, reviews
from barpoint.storage.database import Database
from barpoint.storage.reviews import ReviewRow

Board = int
"""A hash of the checkers. Whose turn it is, the cube and the score are too easily changed."""

# Other matches share a game's first boards, as they do those of a race.
_COMMON_PLAYS = 4
_TRACKS_KEPT = 200


class _Track(NamedTuple):
    """The boards that a match has been through while there was contact, and its very last."""

    early: frozenset[Board]
    own: frozenset[Board]
    """Those that no other match is likely to have."""
    last: Board | None


@dataclass(frozen=True)
class Embargo:
    """What one player may not be told about just now."""

    boards: frozenset[Board] = frozenset()
    live: tuple[tuple[int, _Track], ...] = ()
    """Each match that they are playing, after the time when it was made."""

    def __or__(self, other: "Embargo") -> "Embargo":
        return Embargo(self.boards | other.boards, self.live + other.live)

    def covers(self, game: Game) -> bool:
        return not self.boards.isdisjoint([_board(game.position), _board(game.position, game.dice)])

    def allow(self, game: Game) -> None:
        if self.covers(game):
            raise _no_hints()


class Help:
    def __init__(self, database: Database, matches: Matches) -> None:
        self._database, self._matches = database, matches
        self._tracks: dict[Hashable, _Track] = {}

    async def embargo(self, player: PlayerId, reader: PlayerId | None = None) -> Embargo:
        """What a `reader` is shown of the player's is held to the matches of both."""
        if reader:
            return await self.embargo(player) | await self.embargo(reader)
        made = await self._database.read(lambda c: former_seats.live_online_matches(c, player))
        boards, live = set[Board](), []
        for match_id, created in made.items():
            match = await self._matches.seen_by(player, match_id)
            track = await self._track_of_match(match)
            boards |= track.own | _at_hand(match.game)
            live.append((created, track))
        return Embargo(frozenset(boards), tuple(live))

    async def allow_on_position(self, player: PlayerId, game: Game) -> None:
        (await self.embargo(player)).allow(game)

    async def allow_in_match(self, player: PlayerId, match: SeenMatch) -> None:
        """A match on this device or against the computer may have been set up as a copy."""
        if match.mode == "online":
            raise _no_hints()
        await self.allow_on_position(player, match.game)

    async def allow_to_start(self, player: PlayerId, terms: Terms) -> None:
        """How the computer answers a play or a double is its opinion too."""
        if terms.mode == "computer" and terms.position:
            await self.allow_on_position(player, read_id(terms.position))

    async def allow_review(
        self, player: PlayerId, review: ReviewRow, reader: PlayerId | None = None
    ) -> Embargo:
        """The review of another match may be read, but for the turns that the embargo covers."""
        if reader and await self.is_sealed(review, await self.embargo(player)):
            raise Refusal("no_hints", "This review is of a match that is still being played.")
        embargo = await self.embargo(player, reader)
        if await self.is_sealed(review, embargo):
            reason = (
                "This review is of an online match that you are playing. It opens when that ends."
            )
            raise Refusal("no_hints", reason)
        return embargo

    async def allow_every_review(self, player: PlayerId) -> None:
        """For a copy of all that the player has."""
        if await self.sealed_reviews(player, await self.embargo(player)):
            reason = "You have a review of an online match that you are playing."
            raise Refusal("no_hints", f"{reason} Remove it, or finish the match first.")

    async def sealed_reviews(self, player: PlayerId, embargo: Embargo) -> list[str]:
        if not embargo.live:
            return []
        began = min(created for created, _ in embargo.live)
        later = await self._database.read(lambda c: reviews.made_since(c, player, began))
        return [review.id for review in later if await self.is_sealed(review, embargo)]

    async def is_sealed(self, review: ReviewRow, embargo: Embargo) -> bool:
        """Whether it is of a match that is being played, whatever names its file gave."""
        if not (live := [track for created, track in embargo.live if created <= review.created]):
            return False

        async def record() -> MatchRecord:
            text = await self._database.read(lambda c: stored_reviews.record_of(c, review.id))
            return (await asyncio.to_thread(stored_reviews.replayed, text))[0]

        copy = await self._track((review.id, review.moments), record)
        return copy.last in embargo.boards or any(
            copy.last in track.early or not track.own.isdisjoint(copy.own) for track in live
        )

    async def _track_of_match(self, match: SeenMatch) -> _Track:
        return await self._track((match.id, match.seq), lambda: self._matches.record(match))

    async def _track(self, key: Hashable, record: Callable[[], Awaitable[MatchRecord]]) -> _Track:
        track = self._tracks.pop(key, None) or await asyncio.to_thread(_follow, await record())
        self._tracks[key] = track
        if len(self._tracks) > _TRACKS_KEPT:
            del self._tracks[next(iter(self._tracks))]
        return track


def _board(position: Position, dice: Roll | None = None) -> Board:
    return hash((frozenset([position, position.flipped()]), dice))


def _board_of(game: Game) -> Board:
    """Every game has the opening position, so that counts only with its roll."""
    is_opening = game.position == game.rules.opening_position
    return _board(game.position, game.dice if is_opening else None)


def _at_hand(game: Game) -> set[Board]:
    """The board, and each that its roll can lead to."""
    if not game.opened or game.result:
        return set()
    plays = game.position.plays(game.dice) if game.dice else ()
    return {_board_of(game), *(_board(play.result) for play in plays)}


def _follow(record: MatchRecord) -> _Track:
    early, own, last = set[Board](), set[Board](), None
    for game in record.games:
        plays = 0
        for event, state in zip((None, *game.events), game.states, strict=True):
            plays += isinstance(event, Play)
            if state.opened:
                last = _board_of(state)
                if not state.position.is_race:
                    (own if plays >= _COMMON_PLAYS else early).add(last)
    return _Track(frozenset(early), frozenset(own), last)


def _no_hints() -> Refusal:
    return Refusal("no_hints", "There are no hints during an online match.")
