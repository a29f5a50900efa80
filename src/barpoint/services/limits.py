"""What a host can limit. docs/hosting.md lists the limits and their environment variables."""

import dataclasses
import os
from dataclasses import dataclass

from barpoint.errors import BarpointError


@dataclass(frozen=True)
class Limits:
    """Each has the environment variable BARPOINT_ and its name in capitals."""

    requests_per_second: int = 100
    """From one address. Ten seconds' worth may come at once, here and for messages."""
    messages_per_second: int = 50
    """On one socket."""
    sockets: int = 200
    """Open from one address."""
    new_matches_per_hour: int = 1000
    """From one address."""
    new_accounts_per_hour: int = 300
    """From one address."""
    open_matches: int = 200
    """Unfinished, of one player."""
    engine_jobs: int = 64
    """Waiting or running, in each of the engine's lanes."""
    claim_after_seconds: int = 180
    invitation_seconds: int = 24 * 60 * 60

    @classmethod
    def from_environment(cls) -> "Limits":
        values = {}
        for limit in dataclasses.fields(cls):
            variable = f"BARPOINT_{limit.name.upper()}"
            if text := os.environ.get(variable, "").strip():
                if not (text.isascii() and text.isdigit() and len(text) < 10 and int(text) > 0):
                    raise BarpointError(f"{variable} must be a whole number above 0, not {text!r}")
                values[limit.name] = int(text)
        return cls(**values)
