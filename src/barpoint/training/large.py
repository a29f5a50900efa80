"""Fitting a large judge with PyTorch, on a GPU where there is one. It sees the engine's codes."""

import threading
from collections.abc import Callable, Mapping

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from barpoint.kernels.basis import INPUTS, spread
from barpoint.kernels.compiler import Array
from barpoint.kernels.features import FIRST_ROW
from barpoint.kernels.gradients import POINTS_PER_DELTA
from barpoint.kernels.outlook import CHANCES, USUAL_EFFICIENCY
from barpoint.training.soap import Soap, freshness

# Each array as a list of matrices: one for each block, or just the one.
Weights = dict[str, list[Tensor]]

_CONTRAST = 2.0
_WEIGHT_DECAY = 0.05
_STEPS_PER_BASIS = 100
_EPSILON = 1e-5
# Keeps half-precision gradients clear of the subnormal numbers.
_GRADIENT_SCALE = 8.0
# Gated blocks diverge unless each gradient is cut to this many times its usual size.
_LARGEST_GRADIENT, _USUAL_SIZE_FRESHNESS = 2, 0.03


def _affine(inputs: Tensor, matrix: Tensor) -> Tensor:
    return torch.addmm(matrix[-1], inputs, matrix[:-1])


def _normed(stream: Tensor) -> Tensor:
    return functional.rms_norm(stream, stream.shape[-1:], eps=_EPSILON)


def _outputs(weights: Weights, inputs: Tensor) -> Tensor:
    stream = inputs @ weights["first"][0]
    for up, gate, down in zip(weights["up"], weights["gate"], weights["down"], strict=True):
        normed = _normed(stream)
        stream = torch.addmm(stream, _affine(normed, up).relu() * _affine(normed, gate), down)
    return _affine(_normed(stream).float(), weights["output"][0].float())


class LargeLearner:
    def __init__(
        self,
        arrays: Mapping[str, Array],
        device: torch.device,
        precision: torch.dtype = torch.float32,
    ) -> None:
        """`precision` is that of the network's products. Weights are kept and fitted in 32 bits."""
        self._device, self._precision = device, precision
        self._positions_at_once = 1 << 10 if device.type == "cpu" else 1 << 17
        torch.backends.cuda.matmul.allow_fp16_reduced_precision_reduction = False
        # Each of PyTorch's calls fills the device by itself.
        self._device_free = threading.Lock()
        self._shapes = {name: array.shape for name, array in arrays.items()}
        self._weights = {
            name: [self._tensor(matrix) for matrix in array.reshape(-1, *array.shape[-2:])]
            for name, array in arrays.items()
        }
        self._averages = self._copy(self._weights, torch.float32)
        matrices = _flat(self._weights)
        self._optimisers = [Soap(torch, matrix, _STEPS_PER_BASIS) for matrix in matrices]
        self._usual_sizes = torch.full((len(matrices),), 1e3, device=device)
        self._basis = self._tensor(spread(np.eye(INPUTS, dtype=np.float32))).to(self._precision)
        self._first_rows = self._tensor(FIRST_ROW.astype(np.int32))
        self._points = self._tensor(POINTS_PER_DELTA)
        self._steps = 0

    def averaged_arrays(self) -> dict[str, Array]:
        """Rounded to half precision, which halves the file."""
        return {
            name: torch.stack(matrices).half().float().cpu().numpy().reshape(self._shapes[name])
            for name, matrices in self._averages.items()
        }

    def frozen_judge(self) -> Callable[[Array], Array]:
        """From codes to outputs by the averaged weights, whatever is learnt from now on."""
        weights = self._copy(self._averages, self._precision)

        def outputs_for(codes: Array) -> Array:
            with self._device_free:
                parts = self._tensor(codes).split(self._positions_at_once)
                outputs = [_outputs(weights, self._inputs(part)) for part in parts]
                return np.asarray(torch.cat(outputs).cpu())

        return outputs_for

    def step(self, lessons: Array, choices: Array, rate: float) -> float:
        """`choices` are for a scout, which a large judge does not have."""
        with self._device_free:
            gradients, error = self._gradients(lessons)
            self._descend(gradients, rate)
            return float(error)

    def _gradients(self, lessons: Array) -> tuple[tuple[Tensor, ...], Tensor]:
        """The same loss as `add_judge_gradients`."""
        weights = self._copy(self._weights, self._precision)
        matrices = [matrix.requires_grad_() for matrix in _flat(weights)]
        inputs = self._inputs(self._tensor(lessons["codes"]).flatten(0, 1))
        outputs = _outputs(weights, inputs).unflatten(0, (-1, 2))
        chances, efficiencies = outputs.detach().tensor_split([CHANCES], -1)
        found = torch.cat([chances.sigmoid(), efficiencies + USUAL_EFFICIENCY], -1)
        deltas = (found - self._tensor(lessons["targets"])) * self._tensor(lessons["weights"])
        are_pairs = self._tensor(lessons["count"] == 2)[:, None, None]
        gaps = (deltas - deltas.flip(1)) * (are_pairs & (self._points != 0))
        slopes = (deltas + _CONTRAST * gaps) * _GRADIENT_SCALE
        error = (deltas[:, 0] @ self._points).square().mean().sqrt()
        return torch.autograd.grad(outputs, matrices, slopes), error

    def _descend(self, gradients: tuple[Tensor, ...], rate: float) -> None:
        finite = [gradient.float().nan_to_num(0, 0, 0) for gradient in gradients]
        sizes = torch.stack([gradient.norm() for gradient in finite]) + 1e-9
        allowed = sizes.minimum(_LARGEST_GRADIENT * self._usual_sizes)
        self._usual_sizes.lerp_(allowed, _USUAL_SIZE_FRESHNESS)
        self._steps += 1
        for matrix, average, optimiser, gradient, cut in zip(
            _flat(self._weights),
            _flat(self._averages),
            self._optimisers,
            finite,
            allowed / sizes,
            strict=True,
        ):
            matrix -= rate * (optimiser.direction(gradient * cut) + _WEIGHT_DECAY * matrix)
            average.lerp_(matrix, freshness(self._steps))

    def _inputs(self, codes: Tensor) -> Tensor:
        """The sum of the rows that a code picks from the table of an identity matrix."""
        rows = (codes + self._first_rows) * (codes > 0)
        return functional.embedding_bag(rows, self._basis, mode="sum") + self._basis[-1]

    def _tensor(self, array: Array) -> Tensor:
        return torch.from_numpy(array.copy()).to(self._device)

    @staticmethod
    def _copy(weights: Weights, precision: torch.dtype) -> Weights:
        return {
            name: [matrix.to(precision, copy=True) for matrix in matrices]
            for name, matrices in weights.items()
        }


def _flat(weights: Weights) -> list[Tensor]:
    return [matrix for matrices in weights.values() for matrix in matrices]
