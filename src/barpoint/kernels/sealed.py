"""Files of the cache folder. They can be made again, so one with any fault counts as absent."""

import contextlib
import zlib
from pathlib import Path

from barpoint.files import write_atomically

_SEAL_BYTES = 4


def _seal(path: Path, content: bytes | memoryview) -> bytes:
    # Starting from the name tells a file from its neighbours, and from one that is all zeros.
    return zlib.crc32(content, zlib.crc32(path.name.encode())).to_bytes(_SEAL_BYTES)


def read_sealed(path: Path) -> memoryview | None:
    try:
        with path.open("rb") as file:
            stored = bytearray(path.stat().st_size)
            file.readinto(stored)
    except OSError:
        return None
    content = memoryview(stored)[:-_SEAL_BYTES]
    return content if stored[-_SEAL_BYTES:] == _seal(path, content) else None


def write_sealed(path: Path, content: bytes) -> None:
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, content + _seal(path, content))
