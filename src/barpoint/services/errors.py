"""How a service says no. `barpoint.server.problems` gives each code its HTTP status."""

from typing import Literal

from barpoint.errors import BarpointError
from barpoint.storage.database import DiskFullError, LockedError, StorageError

__all__ = ["DiskFullError", "LockedError", "ProblemCode", "Refusal", "StorageError"]

ProblemCode = Literal[
    "malformed",  # not a valid request or message
    "not_found",  # no such thing, or it belongs to another player
    "forbidden",  # foreign origin, or not this player's to do
    "illegal",  # against the rules, or out of turn
    "stale",  # the match has moved on since the state that this answers
    "seat_taken",
    "no_hints",  # help is not given in a live online match
    "sign_in",  # only an account may do this
    "organisers_only",
    "suspended",
    "wrong_password",  # or there is no account of that name
    "wrong_code",  # of a recovery code or a link: wrong, used or expired
    "not_invited",
    "bad_name",
    "name_taken",
    "weak_password",
    "too_many_attempts",
    "event_begun",
    "event_full",
    "no_such_player",
    "too_many_challenges",
    "too_large",
    "too_fast",
    "too_many_matches",
    "busy",  # the engine's queue is full
    "engine_failed",
    "storage_failed",  # nothing was changed; the same request may be tried again
]


class Refusal(BarpointError):
    def __init__(self, code: ProblemCode, message: str) -> None:
        super().__init__(message)
        self.code: ProblemCode = code
