"""The WebSocket on which a match is played and watched."""

import asyncio
import contextlib
from collections import deque
from typing import cast

from pydantic import TypeAdapter, ValidationError
from starlette.websockets import WebSocket, WebSocketDisconnect

from barpoint.errors import BarpointError
from barpoint.match import log, referee
from barpoint.server.guards import BURST_SECONDS, MAX_MESSAGE_BYTES, address_of
from barpoint.server.presenting import Viewer
from barpoint.server.problems import problem_of
from barpoint.server.protocol import Model, commands
from barpoint.server.protocol.match import EngineNotice, Pong, Presence, Refused, Said
from barpoint.services.allowances import Allowance
from barpoint.services.assembly import Services
from barpoint.services.errors import Refusal, StorageError
from barpoint.services.lanes import EngineStatus
from barpoint.services.matches import news
from barpoint.services.matches.room import Room

NO_SUCH_MATCH = 4404
TRY_AGAIN_LATER = 1013

# A page that has fallen this many messages behind is dropped, and catches up by reconnecting.
_BACKLOG = 200

_read_command = TypeAdapter[commands.Command](commands.Command).validate_json


class _Page:
    def __init__(self, player: str, address: str) -> None:
        self.player, self.address = player, address
        self.outbox = deque[str | None]()
        """None closes the socket."""
        self.arrival: asyncio.Future[None] | None = None
        """Awaited while the outbox is empty. A queue costs several times as much."""
        self._viewer = Viewer(player)

    def tell(self, told: news.News) -> None:
        match told:
            case news.Update():
                self._queue(self._viewer.update_json(told))
            case news.Snapshot():
                self._queue(self._viewer.snapshot_json(told))
            case news.Presence():
                self.send(Presence.model_validate(told, from_attributes=True))
            case news.Said(color, phrase):
                self.send(Said(color=color, phrase=cast(commands.Phrase, phrase)))
            case EngineStatus():
                self.send(EngineNotice.of(told))
            case BarpointError():
                self.send(_refused(told))

    def dismiss(self) -> None:
        """What it has already sent comes from nobody. It may come back as whoever it now is."""
        self.player = ""
        self._queue(None)

    def send(self, message: Model) -> None:
        self._queue(message.model_dump_json())

    def _queue(self, text: str | None) -> None:
        if (waiting := len(self.outbox)) <= _BACKLOG:
            self.outbox.append(text if waiting < _BACKLOG else None)
        if self.arrival and not self.arrival.done():
            self.arrival.set_result(None)


async def play(socket: WebSocket) -> None:
    app: Services = socket.app.state.services
    await socket.accept()
    try:
        visit = await app.watch.identify(socket.scope["browser"])
        page = _Page(visit.player, address_of(socket))
        room = await app.matches.enter(page, socket.path_params["match_id"])
    except (Refusal, StorageError) as error:
        with contextlib.suppress(WebSocketDisconnect, RuntimeError):
            await socket.close(NO_SUCH_MATCH if isinstance(error, Refusal) else TRY_AGAIN_LATER)
        return
    sending = asyncio.create_task(_send_all(socket, page))
    try:
        with app.watch.over(visit, lambda: room.state.is_open_to(visit.player), page.dismiss):
            # In a task of its own, or every message would wake each middleware on the way here.
            rate = app.limits.messages_per_second
            await asyncio.create_task(_receive_all(socket, room, page, rate))
    finally:
        room.leave(page)
        sending.cancel()


async def _send_all(socket: WebSocket, page: _Page) -> None:
    loop = asyncio.get_running_loop()
    # Sending on a socket that has just closed raises either, depending on who noticed first.
    with contextlib.suppress(WebSocketDisconnect, RuntimeError):
        while True:
            if not page.outbox:
                page.arrival = loop.create_future()
                await page.arrival
            if (message := page.outbox.popleft()) is None:
                break
            await socket.send({"type": "websocket.send", "text": message})
        await socket.close(TRY_AGAIN_LATER)


async def _receive_all(socket: WebSocket, room: Room, page: _Page, rate: int) -> None:
    messages = Allowance(rate, rate * BURST_SECONDS)
    phrases = Allowance(per_second=0.2, burst=5)
    while (frame := await socket.receive())["type"] == "websocket.receive":
        await room.gather()
        try:
            if not messages.take():
                raise Refusal("too_fast", "Too many messages. Wait a moment.")
            text = frame.get("text") or frame.get("bytes") or ""
            if len(text) > MAX_MESSAGE_BYTES:
                raise Refusal("too_large", f"A message is limited to {MAX_MESSAGE_BYTES:,} bytes.")
            await _obey(_read_command(text), room, page, phrases)
        except (BarpointError, ValidationError) as error:
            page.send(reply := _refused(error))
            if reply.code == "stale":
                page.tell(news.Snapshot(room.standing()))


async def _obey(command: commands.Command, room: Room, page: _Page, phrases: Allowance) -> None:
    match command:
        case commands.Act():
            await room.act(page, command.seq, _request(command.action), command.color)
        case commands.Pledge():
            await room.pledge(page.player, command.digest)
        case commands.Contribute():
            await room.contribute(page.player, command.entropy)
        case commands.Say():
            if not phrases.take():
                raise Refusal("too_fast", "That is a lot of talk. Wait a moment.")
            room.say(page.player, command.phrase)
        case commands.Ping():
            page.send(Pong())


def _request(action: commands.MatchAction) -> referee.Request:
    if action.type == "play":
        return log.Played(steps=action.steps)
    return log.Resigned(kind=action.kind) if action.type == "resign" else action.type


def _refused(error: BarpointError | ValidationError) -> Refused:
    problem = problem_of(error)
    return Refused(code=problem.code, message=problem.message)
