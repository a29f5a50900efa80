"""How the referee says no. What breaks the rules of the game raises the rules' own errors."""

from typing import Literal

from barpoint.errors import BarpointError

Fault = Literal[
    "malformed", "not_found", "forbidden", "illegal", "stale", "seat_taken", "too_large"
]


class RefereeError(BarpointError):
    def __init__(self, code: Fault, message: str) -> None:
        super().__init__(message)
        self.code: Fault = code
