"""SOAP (Vyas and others, 2024): Adam, run in the eigenbasis of a matrix's recent gradients."""

import numpy as np

from barpoint.kernels.compiler import Array

_MOMENTUM = 0.9
_VARIANCE_MEMORY = 0.99
_COVARIANCE_MEMORY = 0.97
_STEPS_PER_COVARIANCE = 3
_STEPS_PER_BASIS = 30
_LARGEST_STEP = 1.5


def _refine(basis: Array, covariance: Array) -> tuple[Array, Array]:
    """One step of power iteration, and the order that it put the old directions in."""
    stretched = covariance @ basis
    order = np.argsort(-np.einsum("ij,ij->j", basis, stretched))
    return np.linalg.qr(stretched[:, order])[0], order


class Soap:
    """The optimiser's state for one matrix."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        rows, columns = shape
        self._steps = 0
        self._row_basis = np.eye(rows, dtype=np.float32)
        self._column_basis = np.eye(columns, dtype=np.float32)
        self._row_covariance = 1e-12 * self._row_basis
        self._column_covariance = 1e-12 * self._column_basis
        self._momentum = np.zeros(shape, np.float32)
        self._variance = np.zeros(shape, np.float32)

    def direction(self, gradient: Array) -> Array:
        """The step to subtract, before the learning rate; its entries are of the order of 1."""
        if self._steps % _STEPS_PER_COVARIANCE == 0:
            for covariance, side in (
                (self._row_covariance, gradient),
                (self._column_covariance, gradient.T),
            ):
                covariance *= _COVARIANCE_MEMORY
                covariance += side @ side.T
                # Keeps the directions of unused inputs from decaying into denormal numbers.
                covariance.flat[:: len(covariance) + 1] += 1e-12
        if self._steps % _STEPS_PER_BASIS == 0:
            self._turn_bases()
        self._steps += 1
        turned = self._row_basis.T @ gradient @ self._column_basis
        self._momentum += (1 - _MOMENTUM) * (turned - self._momentum)
        self._variance += (1 - _VARIANCE_MEMORY) * (turned * turned + 1e-12 - self._variance)
        debias = (1 - _VARIANCE_MEMORY**self._steps) ** 0.5 / (1 - _MOMENTUM**self._steps)
        step = self._momentum / np.sqrt(self._variance)
        # A turn of the bases can set a large momentum beside a small variance.
        np.clip(step * debias, -_LARGEST_STEP, _LARGEST_STEP, out=step)
        return np.asarray(self._row_basis @ step @ self._column_basis.T)

    def _turn_bases(self) -> None:
        momentum = self._row_basis @ self._momentum @ self._column_basis.T
        self._row_basis, rows = _refine(self._row_basis, self._row_covariance)
        self._column_basis, columns = _refine(self._column_basis, self._column_covariance)
        self._momentum = self._row_basis.T @ momentum @ self._column_basis
        self._variance = self._variance[np.ix_(rows, columns)]
