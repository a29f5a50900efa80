"""What each result is worth at each level of the cube, in the form that the kernels read."""

import hashlib

import numpy as np

from barpoint.kernels.compiler import Array, Record, new_record
from barpoint.kernels.cube import LEVELS, OPPOSING, STAKES
from barpoint.kernels.outlook import CHANCES
from barpoint.rules import Rules
from barpoint.rules.scoring import MAX_CUBE

CUBE_VALUES = 2 ** np.arange(LEVELS)

# Where the score makes gammons count for nothing, they still break a tie.
_LEAST_GAMMON_PRICE = 1e-5


def multipliers(rules: Rules) -> Array:
    """What a single game, a gammon and a backgammon count."""
    return np.array([1, 2, 3 if rules.backgammons else 2] if rules.gammons else [1, 1, 1])


def new_stakes(
    prizes: Array,
    may_double: Array,
    *,
    centred: bool,
    beavers: Array | bool = False,
    jacoby: bool = False,
) -> Record:
    """`prizes` is indexed by seat, kind of win and level; `may_double` by seat and level."""
    stakes = new_record(STAKES)
    singles, losses = prizes[:, 0], prizes[::-1, 0]
    stakes["prizes"], stakes["may_double"], stakes["centred"] = prizes, may_double, centred
    if jacoby:
        stakes["prizes"][:, :, 0] = 1
    stakes["beavers"] = beavers
    stakes["doubles_freely"] = may_double & (losses == losses[:, -1:])
    stakes["top_level"] = OPPOSING if may_double.all() else may_double.any(axis=0).sum()
    stakes["unlimited"] = may_double.all() and (singles == CUBE_VALUES).all()
    gammons = np.diff(prizes[:, :, 0]) + _LEAST_GAMMON_PRICE
    stakes["chance_prices"][:, :CHANCES] = np.hstack([[[2], [2]], gammons, -gammons[::-1]])
    digest = hashlib.blake2b(stakes.tobytes(), digest_size=7).digest()
    stakes["key"] = int.from_bytes(digest)
    return stakes


def money_stakes(rules: Rules, headroom: int, *, centred: bool) -> Record:
    """The cube can grow to `headroom` times its value: 1 if it is not in use."""
    prizes = np.outer(multipliers(rules), CUBE_VALUES)
    return new_stakes(
        np.array([prizes, prizes]),
        np.array([headroom >= 2 * CUBE_VALUES] * 2),
        centred=centred,
        beavers=rules.beavers & (headroom >= 4 * CUBE_VALUES),
        # With the cube ignored, the Jacoby rule would leave no way to win a gammon.
        jacoby=rules.jacoby and centred and headroom > 1,
    )


MONEY = money_stakes(Rules(), MAX_CUBE, centred=True)
