"""A trained network and its file: a NumPy `.npz` archive with a format version."""

import hashlib
import io
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from barpoint.errors import BarpointError
from barpoint.files import write_atomically
from barpoint.kernels.compiler import Array
from barpoint.kernels.quantise import SHAPES

SHIPPED = Path(__file__).with_name("network.npz")

_VERSION = 1
_MOST_BYTES = 64 << 20


class NetworkError(BarpointError):
    """A network file cannot be read or written."""


@dataclass(frozen=True, eq=False)
class Network:
    arrays: Mapping[str, Array]
    positions: int
    """How many positions of self-play it has learnt from."""
    seconds: float
    """The CPU time that took, over all workers."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Network) and self.id == other.id

    def __hash__(self) -> int:
        return hash(self.id)

    @cached_property
    def id(self) -> str:
        content = b"".join(self.arrays[name].tobytes() for name in SHAPES)
        return hashlib.sha256(content).hexdigest()[:12]

    @classmethod
    def read(cls, path: Path) -> "Network":
        try:
            stored = _read_arrays(path)
            if (version := int(stored["version"])) != _VERSION:
                raise NetworkError(
                    f"The network {path} has format version {version}; this barpoint reads "
                    f"version {_VERSION}. Upgrade barpoint."
                )
            arrays = {name: stored[name].astype(np.float32) for name in SHAPES}
            network = cls(arrays, int(stored["positions"]), float(stored["seconds"]))
        except OSError as error:
            raise NetworkError(f"Cannot read the network {path}: {error.strerror}.") from error
        except KeyError as error:
            raise NetworkError(f"{path} is not a barpoint network: it lacks {error}.") from error
        except (zipfile.BadZipFile, zlib.error, ValueError, TypeError, EOFError, RuntimeError) as e:
            raise NetworkError(f"The network {path} is damaged: {e}.") from e
        for name, array in arrays.items():
            if array.shape != SHAPES[name]:
                raise NetworkError(
                    f"The network {path} has another architecture: its {name} layer is "
                    f"{array.shape}, not {SHAPES[name]}."
                )
            if not np.isfinite(array).all():
                raise NetworkError(f"The network {path} is damaged: {name} is not all numbers.")
        return network

    def write(self, path: Path) -> None:
        content = io.BytesIO()
        facts = {"version": _VERSION, "positions": self.positions, "seconds": self.seconds}
        np.savez(content, allow_pickle=False, **facts, **self.arrays)
        try:
            write_atomically(path, content.getvalue())
        except OSError as error:
            raise NetworkError(f"Cannot write the network {path}: {error.strerror}.") from error


def _read_arrays(path: Path) -> dict[str, Array]:
    with zipfile.ZipFile(path) as archive:
        if sum(member.file_size for member in archive.infolist()) > _MOST_BYTES:
            raise NetworkError(f"The network {path} unpacks to more than {_MOST_BYTES >> 20} MB.")
        return {
            name.removesuffix(".npy"): np.load(io.BytesIO(archive.read(name)), allow_pickle=False)
            for name in archive.namelist()
        }
