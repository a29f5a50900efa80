"""GNU Backgammon, as the benchmarks' peer."""

import shlex
import shutil
import sys
from pathlib import Path

from referee import wire

GNUBG = shutil.which("gnubg") or shutil.which("gnubg", path="/usr/games")


def start_peer(plies, *options):
    """It speaks the batch protocol."""
    script = Path(__file__).with_name("referee") / "peer_gnubg.py"
    return wire.Engine(shlex.join([sys.executable, str(script), str(plies), *options]))
