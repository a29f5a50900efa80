import numba
import numpy as np

from barpoint.kernels.cache import CACHE, recall, remember
from barpoint.kernels.compiler import new_record
from barpoint.kernels.vectors import load, store

KEY = np.uint64(0xB5AD4ECEDA1CE2A9)
VERDICT = np.linspace(-1, 1, 16, dtype=np.float32)


@numba.njit
def _remember(cache, key, verdict):
    remember(cache, key, load(verdict, 0, 8), load(verdict, 8, 8))


@numba.njit
def _recall(cache, key):
    is_known, outlook, equities = recall(cache, key)
    verdict = np.empty(16, np.float32)
    store(verdict, 0, outlook)
    store(verdict, 8, equities)
    return verdict if is_known else None


def test_a_verdict_is_found_under_its_own_key_alone():
    cache = new_record(CACHE)
    assert _recall(cache, KEY) is None
    _remember(cache, KEY, VERDICT)
    assert np.array_equal(_recall(cache, KEY), VERDICT)
    assert _recall(cache, KEY + np.uint64(1)) is None


def test_a_half_overwritten_verdict_reads_as_absent():
    cache = new_record(CACHE)
    for lane in range(len(VERDICT)):
        _remember(cache, KEY, VERDICT)
        cache["verdicts"][cache["seals"].argmax(), lane] += 0.001
        assert _recall(cache, KEY) is None
