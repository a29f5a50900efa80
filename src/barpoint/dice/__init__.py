"""Dice that anyone can verify. docs/dice.md gives the construction and its test vectors."""

import hashlib
import hmac
import itertools
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from barpoint.errors import BarpointError
from barpoint.rules import Open, Roll

__all__ = ["DiceError", "Proof", "WrongRollError", "digest", "throw"]

VERSION = 1
_LABEL = b"barpoint-dice-1"
# The largest multiple of 6 that a byte holds. Larger bytes are skipped, so no face is favoured.
_UNBIASED = 252


class DiceError(BarpointError):
    """A proof is unreadable, or does not hold."""


class WrongRollError(DiceError):
    def __init__(self, number: int, seen: tuple[int, int], expected: tuple[int, int]) -> None:
        super().__init__(
            f"roll {number + 1} is recorded as {seen[0]}-{seen[1]},"
            f" but the seed gives {expected[0]}-{expected[1]}"
        )
        self.number = number
        self.seen = seen
        self.expected = expected


def digest(secret: str) -> str:
    """The SHA-256 that commits to a secret without showing it. Both are hexadecimal."""
    return hashlib.sha256(bytes.fromhex(secret)).hexdigest()


def throw(seed: str, entropy: Iterable[str], number: int) -> tuple[int, int]:
    """A match's throw `number`, counted from 0. In a throw for the start, White's die is first."""
    key = bytes.fromhex(seed)
    message = _LABEL + bytes.fromhex("".join(entropy)) + number.to_bytes(8)
    faces = (
        byte % 6 + 1
        for block in itertools.count()
        for byte in hmac.digest(key, message + block.to_bytes(4), "sha256")
        if byte < _UNBIASED
    )
    return next(faces), next(faces)


@dataclass(frozen=True)
class Proof:
    """All that is needed to recompute a match's dice."""

    commitment: str
    entropy: tuple[str, ...]
    seed: str | None
    """None until the match has ended."""
    throws: int | None = None
    """How many the match had. The first release's exports do not say."""

    def check(self, throws: Iterable[Open | Roll]) -> int:
        """Return the number of throws if all are right; otherwise raise a `DiceError`.

        `MatchRecord.throws()` gives them.
        """
        if self.seed is None:
            raise DiceError("the match has not ended, so its seed is still secret")
        if digest(self.seed) != self.commitment:
            raise DiceError("the seed is not the one that was committed to")
        count = 0
        for count, thrown in enumerate(throws, 1):
            expected = throw(self.seed, self.entropy, count - 1)
            if isinstance(thrown, Roll):
                seen, expected = (thrown.high, thrown.low), (max(expected), min(expected))
            else:
                seen = thrown.white, thrown.black
            if seen != expected:
                raise WrongRollError(count - 1, seen, expected)
        return count

    def to_json(self) -> dict[str, object]:
        counted = {} if self.throws is None else {"throws": self.throws}
        return {
            "version": VERSION,
            "commitment": self.commitment,
            "entropy": list(self.entropy),
            "seed": self.seed,
            **counted,
        }

    @classmethod
    def from_json(cls, data: Mapping[str, object]) -> "Proof":
        if data.get("version") != VERSION:
            raise DiceError(
                f"the proof of the dice has the unknown version {data.get('version')!r}"
            )
        entropy, seed = data.get("entropy"), data.get("seed")
        if not isinstance(entropy, list):
            raise DiceError("the proof's entropy is not a list")
        if not isinstance(throws := data.get("throws"), int | None):
            raise DiceError("the proof's number of throws is not a whole number")
        return cls(
            _hex256(data.get("commitment"), "commitment"),
            tuple(_hex256(share, "entropy") for share in entropy),
            None if seed is None else _hex256(seed, "seed"),
            throws,
        )


def _hex256(value: object, name: str) -> str:
    if not isinstance(value, str) or not re.fullmatch(r"[0-9a-fA-F]{64}", value):
        raise DiceError(f"the proof's {name} is not 64 hexadecimal digits")
    return value.lower()
