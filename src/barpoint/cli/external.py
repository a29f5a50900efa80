"""`barpoint external`: the computer as a player for GNU Backgammon."""

import contextlib
import socket
import sys
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

import typer

from barpoint.cli._engine_options import NetworkOption, ThreadsOption, ready_engine
from barpoint.errors import BarpointError
from barpoint.formats.external import Questions, write_answer
from barpoint.rules import Rules

if TYPE_CHECKING:
    from barpoint.engine import Computer

# A board takes under 300.
_LONGEST_LINE = 1_000
_MOST_CONNECTIONS = 32


def command(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes a free one.")] = 4242,
    host: Annotated[
        str, typer.Option(help="The address to listen on. Whoever can reach it can ask.")
    ] = "127.0.0.1",
    level: Annotated[int, typer.Option(min=1, max=5, help="From Easy, 1, to Master, 5.")] = 5,
    jacoby: Annotated[
        bool, typer.Option(help="In money play. GNU Backgammon does not say, and has it on.")
    ] = True,
    beavers: Annotated[bool, typer.Option(help="Likewise.")] = True,
    threads: ThreadsOption = None,
    network: NetworkOption = None,
) -> None:
    """Play as GNU Backgammon's external player."""
    from barpoint.engine import Computer, Level
    from barpoint.server.listening import listen

    money = Rules(crawford=False, jacoby=jacoby, beavers=beavers)
    with listen(host, port, "external") as listener, contextlib.suppress(KeyboardInterrupt):
        computer = Computer(ready_engine(network, threads), Level(level))

        address = f"{'127.0.0.1' if host == '0.0.0.0' else host}:{listener.getsockname()[1]}"
        print(
            f"In GNU Backgammon: set player 1 external {address}\nPress Ctrl+C to stop.", flush=True
        )
        room = threading.Semaphore(_MOST_CONNECTIONS)
        while room.acquire():
            conversation = listener.accept()[0], Questions(money), computer, room.release
            threading.Thread(target=_converse, args=conversation, daemon=True).start()


def _converse(
    connection: socket.socket, questions: Questions, computer: "Computer", done: Callable[[], None]
) -> None:
    try:
        with connection, connection.makefile("rb") as lines:
            while line := lines.readline(_LONGEST_LINE).strip(b"\0"):
                # A declined resignation would bring the same question again, for ever.
                action = computer.act(questions.read(line.decode("latin-1")), may_resign=False)
                connection.sendall(f"{write_answer(action)}\n".encode())
    except (BarpointError, OSError) as error:
        # Any answer would be taken for an illegal play, which silently loses the turn.
        print(f"barpoint: hung up: {error}", file=sys.stderr, flush=True)
    finally:
        done()
