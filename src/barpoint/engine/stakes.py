"""What each result is worth at each level of the cube, in the form that the kernels read."""

import hashlib

import numpy as np

from barpoint.kernels.compiler import Array, Record, new_record
from barpoint.kernels.cube import LEVELS, OPPOSING, STAKES


def new_stakes(prizes: Array, may_double: Array, *, centred: bool) -> Record:
    """`prizes` is indexed by seat, kind of win and level; `may_double` by seat and level."""
    stakes = new_record(STAKES)
    single_losses = prizes[::-1, 0]
    stakes["prizes"], stakes["may_double"], stakes["centred"] = prizes, may_double, centred
    stakes["doubles_freely"] = may_double & (single_losses == single_losses[:, -1:])
    stakes["top_level"] = OPPOSING if may_double.all() else may_double.any(axis=0).sum()
    digest = hashlib.blake2b(stakes.tobytes(), digest_size=7).digest()
    stakes["key"] = int.from_bytes(digest)
    return stakes


def _money() -> Record:
    prizes = np.outer([1, 2, 3], 2 ** np.arange(LEVELS))
    return new_stakes(np.array([prizes, prizes]), np.ones((2, LEVELS), bool), centred=True)


MONEY = _money()
