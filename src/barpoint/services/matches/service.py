"""What a player, or another service, can ask about matches."""

from dataclasses import dataclass

from barpoint.formats import MatchRecord
from barpoint.rules import Color, Game
from barpoint.server.protocol.match import Mode
from barpoint.services.matches import log
from barpoint.services.matches.lobby import Lobby
from barpoint.services.matches.records import read_record
from barpoint.services.matches.state import MatchState
from barpoint.services.players import PlayerId
from barpoint.storage import matches
from barpoint.storage.database import Database


@dataclass(frozen=True)
class SeenMatch:
    """A match as it stood when a player asked for it."""

    id: str
    game: Game
    seq: int
    mode: Mode
    you: list[Color]
    """The seats that the player holds."""
    finished: bool


class Matches:
    def __init__(self, database: Database, lobby: Lobby) -> None:
        self._database = database
        self._lobby = lobby

    async def seen_by(self, player: PlayerId, match_id: str) -> SeenMatch:
        state = (await self._lobby.room(match_id, player)).state
        you, finished = state.colors_of(player), state.result is not None
        return SeenMatch(state.id, state.game, state.seq, state.setup.mode, you, finished)

    async def record(self, match: SeenMatch) -> MatchRecord:
        """The whole match so far. Its proof of the dice holds the seed only once it has ended."""
        return await self._database.read(lambda connection: read_record(connection, match.id))

    async def note_help(self, match: SeenMatch, color: Color) -> None:
        """Keep in an unfinished match that `color` has had help."""

        def note(state: MatchState) -> log.Entry | None:
            return None if state.result or color in state.helped else log.Helped(color=color)

        await (await self._lobby.room(match.id, None)).commit(note)

    async def games_against_others(self, player: PlayerId) -> list[Game]:
        """The current game of each online match that `player` is in the middle of."""
        ids = await self._database.read(lambda c: matches.against_others(c, player))
        return [(await self._lobby.room(match_id, player)).state.game for match_id in ids]
