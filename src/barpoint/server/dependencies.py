"""What a route can ask for, by annotating a parameter."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from barpoint.formats import MatchRecord
from barpoint.i18n import best_language
from barpoint.rules import Color, Game
from barpoint.server.matches import log
from barpoint.server.matches.lobby import Lobby, no_hints
from barpoint.server.matches.records import read_record
from barpoint.server.matches.room import Room
from barpoint.server.matches.state import MatchState
from barpoint.server.protocol.match import Mode
from barpoint.server.settings import Settings
from barpoint.server.workers import EngineWorkers
from barpoint.storage.database import Database


@dataclass(frozen=True)
class Context:
    """What lives for as long as the server does."""

    settings: Settings
    database: Database
    workers: EngineWorkers
    lobby: Lobby


async def _context(connection: HTTPConnection) -> Context:
    context: Context = connection.app.state.context
    return context


Server = Annotated[Context, Depends(_context)]


async def _browser(connection: HTTPConnection) -> str:
    return str(connection.scope["browser"])


async def _database(server: Server) -> Database:
    return server.database


async def _workers(server: Server) -> EngineWorkers:
    return server.workers


async def _language(connection: HTTPConnection) -> str:
    return best_language(connection.headers.get("accept-language"))


BrowserId = Annotated[str, Depends(_browser)]
Db = Annotated[Database, Depends(_database)]
Workers = Annotated[EngineWorkers, Depends(_workers)]
Language = Annotated[str, Depends(_language)]


class MatchAccess:
    """A match as it stood when the request came, from the side of the browser that sent it."""

    def __init__(self, room: Room, browser: str, database: Database) -> None:
        self.room = room
        self._database = database
        state = room.state
        self.id: str = state.id
        self.game: Game = state.game
        self.seq: int = state.seq
        self.mode: Mode = state.setup.mode
        self.you: list[Color] = state.colors_of(browser)
        self.finished: bool = state.result is not None

    async def allow_help(self) -> None:
        """Refuse in a live online match; otherwise note that the player to act has had help."""
        if self.mode == "online" and not self.finished:
            raise no_hints()
        if self.you:
            actor = self.game.actor
            color = actor if actor and actor in self.you else self.you[0]

            def note(state: MatchState) -> log.Entry | None:
                return None if state.result or color in state.helped else log.Helped(color=color)

            await self.room.commit(note)

    async def record(self) -> MatchRecord:
        """The whole match so far. Its proof of the dice holds the seed only once it has ended."""
        return await self._database.read(lambda connection: read_record(connection, self.id))


async def _match(match_id: str, browser: BrowserId, server: Server) -> MatchAccess:
    return MatchAccess(await server.lobby.room(match_id, browser), browser, server.database)


VisibleMatch = Annotated[MatchAccess, Depends(_match)]
