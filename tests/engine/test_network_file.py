import random

import numpy as np
import pytest

from barpoint.engine import Engine, NetworkError
from barpoint.engine.network import SHIPPED, Network


def rewritten(path, **changes):
    with np.load(SHIPPED) as stored:
        arrays = dict(stored) | changes
    np.savez(path, **{name: array for name, array in arrays.items() if array is not None})
    return path


def test_a_network_survives_writing(tmp_path):
    network = Network.read(SHIPPED)
    network.write(tmp_path / "copy")
    copy = Network.read(tmp_path / "copy")
    assert (copy.id, copy.positions) == (network.id, network.positions)
    assert [path.name for path in tmp_path.iterdir()] == ["copy"]
    assert SHIPPED.stat().st_size < 3_000_000


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"version": 3}, "format version 3"),
        ({"kind": "huge"}, "damaged"),
        ({"widths": [4096, 512, 128, 64]}, "the most are"),
        ({"widths": [1024, 512]}, "damaged"),
        ({"second": None}, "lacks 'second'"),
        ({"second": np.zeros((3, 3))}, "another architecture"),
        ({"third_peaks": np.array([np.nan])}, "damaged"),
        ({"third_peaks": np.array(["a", "b"])}, "damaged"),
        ({"third_peaks": np.zeros(17_000_000)}, "more than 128 MB"),
    ],
)
def test_a_wrong_network_is_refused(tmp_path, changes, cause):
    with pytest.raises(NetworkError, match=cause):
        Engine.load(rewritten(tmp_path / "wrong.npz", **changes))


def test_any_damage_is_noticed_or_harmless(tmp_path):
    rng, content, path = random.Random(1), SHIPPED.read_bytes(), tmp_path / "damaged.npz"
    whole = Network.read(SHIPPED)
    for _ in range(150):
        at = rng.choice([rng.randrange(len(content)), rng.randrange(300), -rng.randrange(2, 600)])
        rest = rng.choice([b"", bytes([content[at] ^ 1 << rng.randrange(8)]) + content[at + 1 :]])
        path.write_bytes(content[:at] + rest)
        try:
            assert Network.read(path) == whole
        except NetworkError as error:
            assert str(path) in str(error)


def test_a_missing_network_is_named(tmp_path):
    with pytest.raises(NetworkError, match=r"Cannot read .*absent.npz: No such file"):
        Engine.load(tmp_path / "absent.npz")
