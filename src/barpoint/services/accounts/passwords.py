"""Passwords and recovery codes."""

import asyncio
import functools
import secrets
import unicodedata
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, TypeVar

from barpoint.services.errors import Refusal
from barpoint.services.names import name_key
from barpoint.services.players import fingerprint

if TYPE_CHECKING:
    import argon2

T = TypeVar("T")

SHORTEST_PASSWORD = 8
MOST_WAITING = 128

# Crockford's digits: none can be mistaken for another, and what is mistaken for one reads as it.
_DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_AS_MEANT = str.maketrans("OILİ", "0111")


def new_code() -> str:
    """100 bits: too many to guess, so it needs neither a slow hash nor a limit on attempts."""
    return "-".join("".join(secrets.choice(_DIGITS) for _ in range(5)) for _ in range(4))


def code_fingerprint(code: str) -> str:
    return fingerprint("".join(filter(str.isalnum, code.upper().translate(_AS_MEANT))))


def check_strength(password: str, name: str) -> None:
    if len(password) < SHORTEST_PASSWORD:
        raise Refusal("weak_password", f"A password needs {SHORTEST_PASSWORD} characters or more.")
    if name_key(password) == name_key(name):
        raise Refusal("weak_password", "Your password cannot be your name.")


@functools.cache
def hasher() -> "argon2.PasswordHasher":
    import argon2

    return argon2.PasswordHasher(parallelism=1)


class Passwords:
    """Hashes one at a time on its own thread, so a crowd signing in takes one core and 64 MiB."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "passwords")
        self._waiting = 0

    async def hash(self, password: str) -> str:
        return await self._run(lambda: hasher().hash(_as_typed_anywhere(password)))

    async def is_right(self, password: str, hashed: str | None) -> bool:
        return hashed is not None and await self._run(lambda: _is_right(password, hashed))

    def check_room(self) -> None:
        if self._waiting >= MOST_WAITING:
            raise Refusal("busy", "Many players are signing in. Try again in a moment.")

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)

    async def _run(self, work: Callable[[], T]) -> T:
        self.check_room()
        self._waiting += 1
        try:
            return await asyncio.wrap_future(self._thread.submit(work))
        finally:
            self._waiting -= 1


def _as_typed_anywhere(password: str) -> str:
    """Keyboards differ in how they compose a letter such as ğ."""
    return unicodedata.normalize("NFKC", password)


def _is_right(password: str, hashed: str) -> bool:
    from argon2.exceptions import VerifyMismatchError

    try:
        return hasher().verify(hashed, _as_typed_anywhere(password))
    except VerifyMismatchError:
        return False
