"""Random weights to start from."""

import numpy as np

from barpoint.engine.network import Network, shapes
from barpoint.errors import BarpointError
from barpoint.evaluation import Judge
from barpoint.kernels.compiler import Array
from barpoint.kernels.large import MOST_LARGE_WIDTHS
from barpoint.kernels.network import MOST_WIDTHS, SCOUT

_USUAL_WIDTHS = {Judge.DEFAULT: (512, 256, 128), Judge.LARGE: (512, 768, 4)}
_MOST_WIDTHS = {Judge.DEFAULT: MOST_WIDTHS[:3], Judge.LARGE: MOST_LARGE_WIDTHS}
# Even chances, few gammons and the usual efficiencies.
_OUTPUT_BIAS = 0, -1, -3, -1, -3, 0, 0, 0
_FIRST_PEAK = 8


def untrained(kind: Judge, seed: int, widths: tuple[int, ...] | None = None) -> Network:
    """`widths` are a default judge's three layers, or a large one's stream, units and blocks."""
    widths, most = widths or _USUAL_WIDTHS[kind], _MOST_WIDTHS[kind]
    if not all(0 < width <= limit for width, limit in zip(widths, most, strict=True)):
        raise BarpointError(f"A {kind} judge's widths are from 1 up to {most}, not {widths}.")
    random = np.random.default_rng(seed)
    arrays = _large(random, widths) if kind is Judge.LARGE else _default(random, widths)
    arrays["output"][-1] = _OUTPUT_BIAS
    return Network({name: array.astype(np.float32) for name, array in arrays.items()}, 0, 0.0)


def _default(random: np.random.Generator, widths: tuple[int, ...]) -> dict[str, Array]:
    first, second, third = np.sqrt(widths)
    sizes = {"first": 0.1, "second": 1.6 / first, "third": 1.6 / second, "output": 0.2 / third}
    sizes |= {"scout_first": 0.1, "scout_output": 0.3}
    arrays = {
        name: random.normal(0, sizes[name], shape) if name in sizes else np.full(shape, _FIRST_PEAK)
        for name, shape in shapes(Judge.DEFAULT, (*widths, SCOUT)).items()
    }
    arrays["first"][-1], arrays["second"][-1] = -0.6, -0.2
    return arrays


def _large(random: np.random.Generator, widths: tuple[int, ...]) -> dict[str, Array]:
    sizes = {"first": 2, "up": 1, "gate": 1, "down": 0.3, "output": 0.1}
    arrays = {
        name: random.normal(0, sizes[name] / np.sqrt(shape[-2]), shape)
        for name, shape in shapes(Judge.LARGE, widths).items()
    }
    arrays["up"][:, -1], arrays["gate"][:, -1] = 0, 0.5
    return arrays
