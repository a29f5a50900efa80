"""The WebSocket on which a match is played and watched."""

import asyncio
import contextlib

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic import TypeAdapter, ValidationError

from barpoint.errors import BarpointError
from barpoint.server.dependencies import App, Player
from barpoint.server.guards import BURST_SECONDS, MAX_MESSAGE_BYTES
from barpoint.server.protocol import commands
from barpoint.server.protocol.match import Pong
from barpoint.services.allowances import Allowance
from barpoint.services.errors import Refusal
from barpoint.services.matches import referee
from barpoint.services.matches.attendance import Member
from barpoint.services.matches.room import Room, refused
from barpoint.storage.database import StorageError

router = APIRouter()

NO_SUCH_MATCH = 4404
TRY_AGAIN_LATER = 1013

_read_command = TypeAdapter[commands.Command](commands.Command).validate_json


@router.websocket("/matches/{match_id}/socket")
async def play(socket: WebSocket, match_id: str, browser: Player, app: App) -> None:
    await socket.accept()
    try:
        room = await app.lobby.room(match_id, browser)
    except (Refusal, StorageError) as error:
        with contextlib.suppress(WebSocketDisconnect, RuntimeError):
            await socket.close(NO_SUCH_MATCH if isinstance(error, Refusal) else TRY_AGAIN_LATER)
        return
    member = Member(browser)
    room.enter(member)
    sending = asyncio.create_task(_send_all(socket, member))
    try:
        await _receive_all(socket, room, member, app.limits.messages_per_second)
    finally:
        room.leave(member)
        sending.cancel()


async def _send_all(socket: WebSocket, member: Member) -> None:
    # Sending on a socket that has just closed raises either, depending on who noticed first.
    with contextlib.suppress(WebSocketDisconnect, RuntimeError):
        while message := await member.outbox.get():
            await socket.send_text(message)
        await socket.close(TRY_AGAIN_LATER)


async def _receive_all(socket: WebSocket, room: Room, member: Member, rate: int) -> None:
    messages = Allowance(rate, rate * BURST_SECONDS)
    phrases = Allowance(per_second=0.2, burst=5)
    while (frame := await socket.receive())["type"] == "websocket.receive":
        try:
            if not messages.take():
                raise Refusal("too_fast", "Too many messages. Wait a moment.")
            text = frame.get("text") or frame.get("bytes") or ""
            if len(text) > MAX_MESSAGE_BYTES:
                raise Refusal("too_large", f"A message is limited to {MAX_MESSAGE_BYTES:,} bytes.")
            await _obey(_read_command(text), room, member, phrases)
        except (BarpointError, ValidationError) as error:
            reply = refused(error)
            member.send(reply.model_dump_json())
            if reply.code == "stale":
                room.send_snapshot(member)


async def _obey(command: commands.Command, room: Room, member: Member, phrases: Allowance) -> None:
    match command:
        case commands.Act():
            await room.act(member.browser, command)
        case commands.Pledge() | commands.Contribute():
            await room.commit(lambda state: referee.share_entry(state, member.browser, command))
        case commands.Say():
            if not phrases.take():
                raise Refusal("too_fast", "That is a lot of talk. Wait a moment.")
            room.say(member.browser, command.phrase)
        case commands.Ping():
            member.send(Pong().model_dump_json())
