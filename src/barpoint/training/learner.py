"""Fitting a default judge and its scout to batches of experience."""

from collections.abc import Mapping

import numpy as np

from barpoint.kernels.basis import gather, spread
from barpoint.kernels.compiler import Array, new_record
from barpoint.kernels.features import ROWS
from barpoint.kernels.gradients import (
    CHUNK,
    TAPE,
    Layers,
    add_judge_gradients,
    add_scout_gradients,
)
from barpoint.training.soap import Soap, freshness

_TABLES = ("first", "scout_first")
_HIDDEN = ("first", "second", "third")

_CONTRAST = 4.0
_WEIGHT_DECAY = 0.02
_SCOUT_RATE = 3.0
_STEPS_PER_BASIS = 30

# Evaluation costs a row for each unit that fires, so a penalty holds each layer to a share: these
# at these widths, and less in a wider layer.
_FIRING_SHARES, _AT_WIDTHS = np.array([0.14, 0.16, 0.3]), np.array([512, 256, 128])
_FIRST_PENALTY, _LEAST_PENALTY, _MOST_PENALTY = 1e-6, 1e-8, 3e-4
# A penalty moves in step with the learning rate, or it would outrun the weights that it pushes.
_PENALTY_RATE = 20


def _room_for(arrays: Mapping[str, Array]) -> Layers:
    fields = []
    for name in Layers._fields:
        rows, units = arrays[name].shape
        padding = 0 if name == "output" else -units % CHUNK
        fields.append((name, np.float32, (ROWS if name in _TABLES else rows, units + padding)))
    room = new_record(np.dtype(fields))
    return Layers(*(room[name] for name in Layers._fields))


class DefaultLearner:
    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self._arrays = {name: arrays[name].copy() for name in Layers._fields}
        self._averages = {name: arrays[name].copy() for name in Layers._fields}
        self._optimisers = {
            name: Soap(np, array, _STEPS_PER_BASIS) for name, array in self._arrays.items()
        }
        self._layers, self._gradients = _room_for(arrays), _room_for(arrays)
        self._tapes = np.zeros(2, TAPE)
        self._widths = np.array([arrays[name].shape[1] for name in _HIDDEN])
        self._firing_shares = np.minimum(_FIRING_SHARES * (_AT_WIDTHS / self._widths) ** (2 / 3), 1)
        self._penalties = np.full(len(_HIDDEN), _FIRST_PENALTY)
        self._peaks = {
            f"{_HIDDEN[layer]}_peaks": self._tapes["peaks"][:, layer, : self._widths[layer]]
            for layer in (1, 2)
        }
        for name, peaks in self._peaks.items():
            peaks[:] = arrays[name]
        self._steps = 0

    def averaged_arrays(self) -> dict[str, Array]:
        arrays = {name: array.copy() for name, array in self._averages.items()}
        return arrays | {name: peaks.max(axis=0) for name, peaks in self._peaks.items()}

    def step(self, lessons: Array, choices: Array, rate: float) -> float:
        for (name, array), layer, gradient in zip(
            self._arrays.items(), self._layers, self._gradients, strict=True
        ):
            layer[:, : array.shape[1]] = spread(array) if name in _TABLES else array
            gradient[:] = 0
        # A peak is forgotten only as fast as the weights change, since the largest sums are rare.
        self._tapes["peaks"] *= 1 - rate
        squares = add_judge_gradients(
            self._layers, self._gradients, self._tapes, lessons, _CONTRAST
        )
        add_scout_gradients(self._layers, self._gradients, self._tapes[0], choices)
        self._steps += 1
        for (name, array), padded in zip(self._arrays.items(), self._gradients, strict=True):
            gradient = padded[:, : array.shape[1]]
            step = self._optimisers[name].direction(
                gather(gradient) if name in _TABLES else gradient
            )
            if name.startswith("scout"):
                array -= rate * _SCOUT_RATE * step
            else:
                array -= rate * (step + _WEIGHT_DECAY * array)
            self._averages[name] += freshness(self._steps) * (array - self._averages[name])
        self._adjust_penalties(len(lessons), rate)
        return float(np.sqrt(squares / len(lessons)))

    def _adjust_penalties(self, batch: int, rate: float) -> None:
        for layer, (width, wanted) in enumerate(
            zip(self._widths, self._firing_shares, strict=True)
        ):
            shares = self._tapes["firings"][0, layer, :width] / batch
            change = np.exp(_PENALTY_RATE * rate * np.sign(shares.mean() - wanted))
            penalty = np.clip(self._penalties[layer] * change, _LEAST_PENALTY, _MOST_PENALTY)
            self._penalties[layer] = penalty
            # Busy units pay most, so that rare ones do not die.
            self._tapes["penalties"][:, layer, :width] = penalty * shares / wanted
        self._tapes["firings"] = 0
