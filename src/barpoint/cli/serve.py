"""`barpoint serve`, which is also what `barpoint` alone does."""

import contextlib
import signal
import sys
import threading
from enum import StrEnum, auto
from typing import Annotated

import typer

from barpoint.cli._database_option import DatabaseOption


class LogLevel(StrEnum):
    INFO = auto()
    WARNING = auto()
    ERROR = auto()


def command(
    host: Annotated[
        str,
        typer.Option(
            envvar="BARPOINT_HOST",
            help="The address to listen on. 0.0.0.0 lets in the other devices of your network.",
        ),
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(envvar="BARPOINT_PORT", min=0, max=65535, help="0 takes any free port.")
    ] = 8765,
    database: DatabaseOption = None,
    public_url: Annotated[
        str | None,
        typer.Option(
            envvar="BARPOINT_PUBLIC_URL",
            metavar="URL",
            help="Where players reach this server, when it is behind a proxy.",
        ),
    ] = None,
    no_browser: Annotated[
        bool,
        typer.Option("--no-browser", envvar="BARPOINT_NO_BROWSER", help="Do not open the board."),
    ] = False,
    log_level: Annotated[
        LogLevel,
        typer.Option(
            envvar="BARPOINT_LOG_LEVEL",
            case_sensitive=False,
            help="info also logs the start and end of each match.",
        ),
    ] = LogLevel.WARNING,
) -> None:
    """Start the server and open the board."""
    from barpoint.server import listening
    from barpoint.server.settings import Settings
    from barpoint.services.limits import Limits

    limits = Limits.from_environment()
    public_origin = listening.origin(public_url) if public_url else None
    # The port comes first, so that one in use fails at once and before anything is written.
    with listening.listen(host, port) as listener:
        from barpoint.server import app, running
        from barpoint.services.jobs.workshop import ChildProcess
        from barpoint.storage.database import Database, default_url

        bound, port = listener.getsockname()[:2]
        here = listening.url(bound, port)
        elsewhere = [public_origin] if public_origin else listening.network_urls(bound, port)
        settings = Settings(elsewhere[0] if elsewhere else None, limits)
        store = Database(database or default_url(), serving=True)

        def on_ready() -> None:
            _announce(here, elsewhere)
            if not no_browser:
                threading.Thread(target=_open_browser, args=[here], daemon=True).start()

        with contextlib.closing(store):
            _stop_as_for_ctrl_c()
            running.run(
                app.create_app(store, settings, preload=True, workshop=ChildProcess),
                listener,
                log_level,
                on_ready,
            )


def _stop_as_for_ctrl_c() -> None:
    """uvicorn raises the signal again once it has stopped, and the database is yet to close."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if sys.platform == "win32":
        signal.signal(signal.SIGBREAK, signal.default_int_handler)
    elif signal.getsignal(signal.SIGHUP) is signal.SIG_DFL:  # a closed terminal, unless under nohup
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))


def _announce(here: str, elsewhere: list[str]) -> None:
    print(f"barpoint is at {here}")
    if elsewhere:
        import segno

        print(f"On a phone, open {elsewhere[0]} or scan this code:")
        has_half_blocks = sys.stdout.encoding.lower().startswith("utf")
        segno.make_qr(elsewhere[0]).terminal(sys.stdout, compact=has_half_blocks, border=2)
        if others := elsewhere[1:]:
            print(f"This computer is also at {', '.join(others)}")
    print("Press Ctrl+C to stop. Every match is saved as it is played.", flush=True)


def _open_browser(url: str) -> None:
    import os
    import webbrowser

    # Without a desktop, webbrowser would start a text browser in this very terminal.
    has_desktop = any(name in os.environ for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
    if has_desktop or sys.platform != "linux":
        webbrowser.open(url)
