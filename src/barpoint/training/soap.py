"""SOAP (Vyas and others, 2024): Adam, run in the eigenbasis of a matrix's recent gradients."""

from types import ModuleType
from typing import Any, TypeAlias

Matrix: TypeAlias = Any
"""A NumPy array or a PyTorch tensor."""

_MOMENTUM = 0.9
_VARIANCE_MEMORY = 0.99
_COVARIANCE_MEMORY = 0.97
_STEPS_PER_COVARIANCE = 3
_LARGEST_STEP = 1.5
_AVERAGED_STEPS = 150


def freshness(steps: int) -> float:
    """The latest weights' part in their running mean, which is what plays and is saved."""
    return max(1 / _AVERAGED_STEPS, 10 / (steps + 9))


class Soap:
    """The optimiser's state for one matrix. `library` is `numpy` or `torch`, as the matrix is."""

    def __init__(self, library: ModuleType, matrix: Matrix, steps_per_basis: int) -> None:
        self._library, self._steps_per_basis = library, steps_per_basis
        self._steps = 0
        self._row_basis, self._column_basis = (
            library.eye(size, dtype=matrix.dtype, device=matrix.device) for size in matrix.shape
        )
        # Keeps the directions of unused inputs from decaying into denormal numbers.
        self._floors = 1e-12 * self._row_basis, 1e-12 * self._column_basis
        self._covariances = [library.zeros_like(floor) for floor in self._floors]
        self._momentum, self._variance = library.zeros_like(matrix), library.zeros_like(matrix)

    def direction(self, gradient: Matrix) -> Matrix:
        """The step to subtract, before the learning rate; its entries are of the order of 1."""
        if self._steps % _STEPS_PER_COVARIANCE == 0:
            sides = gradient, gradient.T
            for covariance, side, floor in zip(self._covariances, sides, self._floors, strict=True):
                covariance *= _COVARIANCE_MEMORY
                covariance += side @ side.T
                covariance += floor
        if self._steps % self._steps_per_basis == 0:
            self._turn_bases()
        self._steps += 1
        turned = self._row_basis.T @ gradient @ self._column_basis
        self._momentum += (1 - _MOMENTUM) * (turned - self._momentum)
        self._variance += (1 - _VARIANCE_MEMORY) * (turned * turned + 1e-12 - self._variance)
        debias = (1 - _VARIANCE_MEMORY**self._steps) ** 0.5 / (1 - _MOMENTUM**self._steps)
        step = self._momentum / self._library.sqrt(self._variance) * debias
        # A turn of the bases can set a large momentum beside a small variance.
        return self._row_basis @ step.clip(-_LARGEST_STEP, _LARGEST_STEP) @ self._column_basis.T

    def _turn_bases(self) -> None:
        momentum = self._row_basis @ self._momentum @ self._column_basis.T
        self._row_basis, rows = self._refine(self._row_basis, self._covariances[0])
        self._column_basis, columns = self._refine(self._column_basis, self._covariances[1])
        self._momentum = self._row_basis.T @ momentum @ self._column_basis
        self._variance = self._variance[rows[:, None], columns]

    def _refine(self, basis: Matrix, covariance: Matrix) -> tuple[Matrix, Matrix]:
        """One step of power iteration, and the order that it put the old directions in."""
        stretched = covariance @ basis
        order = (-(basis * stretched).sum(0)).argsort()
        return self._library.linalg.qr(stretched[:, order])[0], order
