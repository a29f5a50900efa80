"""All that a player has, as a zip. It is sent as it is made, so its size costs no memory."""

import asyncio
import functools
import io
import json
import zipfile
from collections.abc import AsyncIterator
from typing import IO, Any

import sqlalchemy as sa

from barpoint.formats import MatchFormat
from barpoint.services.accounts.holdings import HOLDINGS
from barpoint.services.allowances import Allowances
from barpoint.services.errors import Refusal
from barpoint.services.matches.service import Matches
from barpoint.services.players import PlayerId
from barpoint.services.times import wall_time
from barpoint.storage import accounts, holdings, seat_changes, sessions
from barpoint.storage.database import Database
from barpoint.storage.holdings import Holding

VERSION = 1
EXPORTS_PER_HOUR = 60
_ROWS_AT_ONCE = 10


class _Pipe(io.RawIOBase):
    """Holds what the archive has written until it is sent."""

    def __init__(self) -> None:
        self._written = bytearray()

    def write(self, data: Any) -> int:
        self._written += data
        return len(data)

    def drain(self) -> bytes:
        data, self._written = bytes(self._written), bytearray()
        return data


class Exports:
    def __init__(self, database: Database, matches: Matches) -> None:
        self._database, self._matches = database, matches
        self._begun = Allowances(EXPORTS_PER_HOUR / 3600, EXPORTS_PER_HOUR)

    async def of(self, player: PlayerId, address: str) -> AsyncIterator[bytes]:
        """Any refusal comes before the first byte."""
        if not self._begun.take(address):
            raise Refusal("too_fast", "Too many exports from your address. Wait a while.")
        return self._zipped(player, await self._database.read(lambda c: _about(c, player)))

    async def _zipped(self, player: PlayerId, about: object) -> AsyncIterator[bytes]:
        pipe = _Pipe()
        with zipfile.ZipFile(pipe, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("player.json", json.dumps(about, ensure_ascii=False, indent=2))
            for match_id in await self._database.read(lambda c: seat_changes.ids(c, player)):
                match = await self._matches.seen_by(player, match_id)
                _, text = await self._matches.export(match, MatchFormat.JSON)
                await asyncio.to_thread(archive.writestr, f"matches/{match_id}.json", text)
                yield pipe.drain()
            for holding in HOLDINGS:
                keys_of = functools.partial(holdings.keys, holding=holding, player=player)
                if not (holding.exported and (keys := await self._database.read(keys_of))):
                    continue
                with archive.open(f"{holding.table.name}.jsonl", "w", force_zip64=True) as file:
                    for start in range(0, len(keys), _ROWS_AT_ONCE):
                        some = keys[start : start + _ROWS_AT_ONCE]
                        await self._database.read(functools.partial(_write, file, holding, some))
                        yield pipe.drain()
        yield pipe.drain()


def _about(connection: sa.Connection, player: PlayerId) -> object:
    account = accounts.of_player(connection, player)
    return {
        "format": "barpoint-player",
        "version": VERSION,
        "exported": wall_time(),
        "account": account
        and {"name": account.name, "organiser": account.organiser, "created": account.created},
        "sessions": [
            {"device": session.device, "created": session.created, "seen": session.seen}
            for session in sessions.of_player(connection, player)
        ],
    }


def _write(
    file: IO[bytes], holding: Holding, keys: list[holdings.Row], connection: sa.Connection
) -> None:
    for row in holdings.read(connection, holding, keys):
        file.write(json.dumps(row, ensure_ascii=False).encode() + b"\n")
