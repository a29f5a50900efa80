"""Fitting the judge and the scout to batches of experience."""

from collections.abc import Mapping

import numpy as np

from barpoint.kernels.basis import gather, spread
from barpoint.kernels.compiler import Array, new_record
from barpoint.kernels.gradients import LAYERS, TAPE, add_judge_gradients, add_scout_gradients
from barpoint.kernels.network import WIDTHS
from barpoint.kernels.quantise import SHAPES
from barpoint.training.soap import Soap

_TABLES = {"first": "table", "scout_first": "scout_table"}
_JUDGE = ("first", "second", "third", "output")
_SCOUT = ("scout_first", "scout_output")

_CONTRAST = 4.0
_WEIGHT_DECAY = 0.02
_SCOUT_RATE = 3.0
# The weights that play, and are saved, are a running mean over about this many steps.
_AVERAGED_STEPS = 150

# Evaluation costs a row for each unit that fires, so a penalty holds each layer to this share.
_FIRING_SHARES = (0.14, 0.16, 0.3)
_LEAST_PENALTY, _MOST_PENALTY = 1e-8, 3e-4


def random_arrays(random: np.random.Generator) -> dict[str, Array]:
    sizes = {"first": 0.1, "second": 0.07, "third": 0.1, "output": 0.02}
    sizes |= {"scout_first": 0.1, "scout_output": 0.3}
    arrays = {name: random.normal(0, size, SHAPES[name]) for name, size in sizes.items()}
    arrays["first"][-1], arrays["second"][-1] = -0.6, -0.2
    arrays["output"][-1] = 0, -1, -3, -1, -3, 0, 0, 0
    arrays["peaks"] = np.array([8, 8])
    return {name: array.astype(np.float32) for name, array in arrays.items()}


class Learner:
    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self._arrays = {name: arrays[name].copy() for name in (*_JUDGE, *_SCOUT)}
        self._averages = {name: array.copy() for name, array in arrays.items()}
        self._optimisers = {name: Soap(array.shape) for name, array in self._arrays.items()}
        self._layers, self._gradients = new_record(LAYERS), new_record(LAYERS)
        self._tapes = np.zeros(2, TAPE)
        self._penalties = np.full(len(WIDTHS), 1e-6)
        self.steps = 0

    def averaged_arrays(self) -> dict[str, Array]:
        return {name: array.copy() for name, array in self._averages.items()}

    def step(self, lessons: Array, choices: Array, rate: float) -> float:
        """Learn from one batch, and return its root-mean-square error in points."""
        for name, array in self._arrays.items():
            self._layers[_TABLES.get(name, name)] = spread(array) if name in _TABLES else array
            self._gradients[_TABLES.get(name, name)] = 0
        squares = add_judge_gradients(
            self._layers, self._gradients, self._tapes, lessons, _CONTRAST
        )
        add_scout_gradients(self._layers, self._gradients, self._tapes[0], choices)
        self.steps += 1
        freshness = max(1 / _AVERAGED_STEPS, 10 / (self.steps + 9))
        for name, array in self._arrays.items():
            gradient = self._gradients[_TABLES.get(name, name)]
            step = self._optimisers[name].direction(
                gather(gradient) if name in _TABLES else gradient
            )
            if name in _SCOUT:
                array -= rate * _SCOUT_RATE * step
            else:
                array -= rate * (step + _WEIGHT_DECAY * array)
            self._averages[name] += freshness * (array - self._averages[name])
        self._adjust_penalties(len(lessons))
        peaks = self._tapes["peaks"][:, 1:].max(axis=(0, 2))
        self._averages["peaks"] += freshness * (peaks - self._averages["peaks"])
        self._tapes["peaks"] = 0
        return float(np.sqrt(squares / len(lessons)))

    def _adjust_penalties(self, batch: int) -> None:
        for layer, (width, wanted) in enumerate(zip(WIDTHS, _FIRING_SHARES, strict=True)):
            shares = self._tapes["firings"][0, layer, :width] / batch
            penalty = self._penalties[layer] * (1.02 if shares.mean() > wanted else 0.98)
            self._penalties[layer] = np.clip(penalty, _LEAST_PENALTY, _MOST_PENALTY)
            # Busy units pay most, so that rare ones do not die.
            self._tapes["penalties"][:, layer, :width] = self._penalties[layer] * shares / wanted
        self._tapes["firings"] = 0
