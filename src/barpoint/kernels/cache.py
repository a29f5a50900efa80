"""The verdicts on subtrees already searched, which all of an engine's threads share.

There is no lock. An entry's seal covers its key and its contents, so one that another thread has
half overwritten reads as absent.
"""

import numpy as np

from barpoint.kernels.compiler import Record, inline
from barpoint.kernels.cube import VERDICT, read_verdict, write_verdict
from barpoint.kernels.vectors import Vector, reinterpret

_SLOT_BITS = 17
_MIXER = np.uint64(0x9E3779B97F4A7C15)

CACHE = np.dtype(
    [
        ("verdicts", np.float32, (1 << _SLOT_BITS, VERDICT)),
        ("seals", np.uint64, (1 << _SLOT_BITS,)),
    ]
)


@inline
def _mix(key: np.uint64, contents: Vector) -> np.uint64:
    words = reinterpret(contents, np.uint64)
    for index in range(4):
        key = (key ^ key >> np.uint64(29)) * _MIXER
        key = (key ^ key >> np.uint64(32)) + words[index]
    return (key ^ key >> np.uint64(29)) * _MIXER


@inline
def _seal(key: np.uint64, outlook: Vector, equities: Vector) -> np.uint64:
    return _mix(_mix(key, outlook), equities)


@inline
def _slot(key: np.uint64) -> np.uint64:
    return key >> np.uint64(64 - _SLOT_BITS)


@inline
def cache_key(stakes: Record, state: int, mover: Vector, opponent: Vector) -> np.uint64:
    # No count exceeds four bits, so the two sides fit in one.
    return _mix(np.uint64(stakes.key + state), mover + opponent * 16)


@inline
def recall(cache: Record, key: np.uint64) -> tuple[bool, Vector, Vector]:
    """Whether the key's verdict is there, and if so its outlook and equities."""
    outlook, equities = read_verdict(cache.verdicts, _slot(key))
    return cache.seals[_slot(key)] == _seal(key, outlook, equities), outlook, equities


@inline
def remember(cache: Record, key: np.uint64, outlook: Vector, equities: Vector) -> None:
    write_verdict(cache.verdicts, _slot(key), outlook, equities)
    cache.seals[_slot(key)] = _seal(key, outlook, equities)
