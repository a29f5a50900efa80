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
from barpoint.evaluation import Judge
from barpoint.files import write_atomically
from barpoint.kernels.basis import INPUTS
from barpoint.kernels.compiler import Array
from barpoint.kernels.large import MOST_LARGE_WIDTHS
from barpoint.kernels.network import MOST_WIDTHS
from barpoint.kernels.outlook import OUTLOOK

SHIPPED = Path(__file__).with_name("network.npz")
SHIPPED_LARGE = Path(__file__).with_name("large.npz")

_VERSION = 2
_MOST_BYTES = 128 << 20
_FIRST_VERSION_WIDTHS = 512, 256, 128, 64
_MOST_WIDTHS = {Judge.DEFAULT: MOST_WIDTHS, Judge.LARGE: MOST_LARGE_WIDTHS}


class NetworkError(BarpointError):
    """A network file cannot be read or written."""


def shapes(kind: Judge, widths: tuple[int, ...]) -> dict[str, tuple[int, ...]]:
    """A network's arrays. Where a matrix has a row to spare, the last is its bias."""
    if kind is Judge.LARGE:
        stream, units, blocks = widths
        return {
            "first": (INPUTS, stream),
            "up": (blocks, stream + 1, units),
            "gate": (blocks, stream + 1, units),
            "down": (blocks, units, stream),
            "output": (stream + 1, OUTLOOK),
        }
    first, second, third, scout = widths
    return {
        "first": (INPUTS, first),
        "second": (first + 1, second),
        "third": (second + 1, third),
        "output": (third + 1, OUTLOOK),
        "scout_first": (INPUTS, scout),
        "scout_output": (1, scout),
        # The largest sums seen in each unit, which set its 16-bit scale. One may stand for all.
        "second_peaks": (second,),
        "third_peaks": (third,),
    }


@dataclass(frozen=True, eq=False)
class Network:
    arrays: Mapping[str, Array]
    positions: int
    """How many positions it has learnt from."""
    seconds: float
    """The processor time that took, over all workers."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Network) and self.id == other.id

    def __hash__(self) -> int:
        return hash(self.id)

    @property
    def kind(self) -> Judge:
        return Judge.LARGE if "gate" in self.arrays else Judge.DEFAULT

    @property
    def widths(self) -> tuple[int, ...]:
        if self.kind is Judge.LARGE:
            return tuple(reversed(self.arrays["down"].shape))
        layers = "first", "second", "third", "scout_first"
        return tuple(self.arrays[name].shape[1] for name in layers)

    @cached_property
    def id(self) -> str:
        digest = hashlib.sha256()
        for name in shapes(self.kind, self.widths):
            digest.update(self.arrays[name].tobytes())
        return digest.hexdigest()[:12]

    @classmethod
    def read(cls, path: Path) -> "Network":
        try:
            stored = _as_present_version(_read_arrays(path), path)
            kind, widths = Judge(str(stored["kind"])), tuple(map(int, stored["widths"]))
            wanted = shapes(kind, widths)
            arrays = {name: stored[name].astype(np.float32) for name in wanted}
            network = cls(arrays, int(stored["positions"]), float(stored["seconds"]))
        except OSError as error:
            raise NetworkError(f"Cannot read the network {path}: {error.strerror}.") from error
        except KeyError as error:
            raise NetworkError(f"{path} is not a barpoint network: it lacks {error}.") from error
        except (zipfile.BadZipFile, zlib.error, ValueError, TypeError, EOFError, RuntimeError) as e:
            raise NetworkError(f"The network {path} is damaged: {e}.") from e
        if not all(0 < n <= most for n, most in zip(widths, _MOST_WIDTHS[kind], strict=True)):
            raise NetworkError(
                f"The network {path} has widths {widths}; the most are {_MOST_WIDTHS[kind]}."
            )
        for name, array in arrays.items():
            if array.shape != wanted[name] and not (name.endswith("peaks") and array.size == 1):
                raise NetworkError(
                    f"The network {path} has another architecture: its {name} layer is "
                    f"{array.shape}, not {wanted[name]}."
                )
            if not np.isfinite(array).all():
                raise NetworkError(f"The network {path} is damaged: {name} is not all numbers.")
        return network

    def write(self, path: Path) -> None:
        content = io.BytesIO()
        np.savez(
            content,
            allow_pickle=False,
            version=_VERSION,
            kind=self.kind.value,
            widths=self.widths,
            positions=self.positions,
            seconds=self.seconds,
            **{name: _halved_if_exact(array) for name, array in self.arrays.items()},
        )
        try:
            write_atomically(path, content.getvalue())
        except OSError as error:
            raise NetworkError(f"Cannot write the network {path}: {error.strerror}.") from error


def _halved_if_exact(array: Array) -> Array:
    with np.errstate(over="ignore"):
        halved = array.astype(np.float16)
    return halved if np.array_equal(halved, array) else array


def _as_present_version(stored: dict[str, Array], path: Path) -> dict[str, Array]:
    version = int(stored["version"])
    if version == 1:
        second_peak, third_peak = np.split(stored["peaks"], 2)
        return stored | {
            "kind": np.array(Judge.DEFAULT.value),
            "widths": np.array(_FIRST_VERSION_WIDTHS),
            "second_peaks": second_peak,
            "third_peaks": third_peak,
        }
    if version != _VERSION:
        raise NetworkError(
            f"The network {path} has format version {version}; this barpoint reads "
            f"up to version {_VERSION}. Upgrade barpoint."
        )
    return stored


def _read_arrays(path: Path) -> dict[str, Array]:
    with zipfile.ZipFile(path) as archive:
        if sum(member.file_size for member in archive.infolist()) > _MOST_BYTES:
            raise NetworkError(f"The network {path} unpacks to more than {_MOST_BYTES >> 20} MB.")
        return {
            name.removesuffix(".npy"): np.load(io.BytesIO(archive.read(name)), allow_pickle=False)
            for name in archive.namelist()
        }
