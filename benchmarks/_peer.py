"""GNU Backgammon as the benchmarks' peer, and the referee's helpers."""

import shlex
import shutil
import sys
from pathlib import Path

REFEREE = Path(__file__).with_name("referee")
sys.path.append(str(REFEREE))  # Its scripts stand alone, and import each other by bare name.

from score import cube_loss  # noqa: E402
from wire import Engine as Program  # noqa: E402

__all__ = ["GNUBG", "Program", "cube_loss", "start_peer"]

GNUBG = shutil.which("gnubg") or shutil.which("gnubg", path="/usr/games")


def start_peer(plies, *options):
    """It speaks the batch protocol."""
    script = REFEREE / "peer_gnubg.py"
    return Program(shlex.join([sys.executable, str(script), str(plies), *options]))
