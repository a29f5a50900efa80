from dataclasses import astuple
from pathlib import Path

import numba
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from barpoint import Game
from barpoint.engine import Engine, Judge, Limit, NetworkError
from barpoint.engine.boards import boards_of
from barpoint.engine.network import SHIPPED, SHIPPED_LARGE, Network, shapes
from barpoint.kernels.basis import spread
from barpoint.kernels.board import read_board
from barpoint.kernels.features import BIAS_ROW, FIRST_ROW, encode
from barpoint.kernels.vectors import store
from tests.engine.games import played_positions

FIRST_VERSION = Path(__file__).parents[1] / "releases/94ebfa4/network.npz"


def rewritten(path, **changes):
    with np.load(SHIPPED) as stored:
        arrays = dict(stored) | changes
    np.savez(path, **{name: array for name, array in arrays.items() if array is not None})
    return path


@numba.njit
def codes_of(boards):
    codes = np.zeros_like(boards)
    for index in range(len(boards)):
        mover, opponent = read_board(boards, index)
        store(codes, index, encode(mover, opponent))
    return codes


def wins_in_floats(network, codes):
    """What the file defines, without the kernels."""
    arrays = network.arrays

    def layer(inputs, matrix):
        return inputs @ matrix[:-1] + matrix[-1]

    def normed(sums):
        return sums / np.sqrt((sums * sums).mean(-1, keepdims=True) + 1e-5)

    table = spread(arrays["first"])
    sums = table[np.where(codes > 0, codes + FIRST_ROW, 0)].sum(axis=1) + table[BIAS_ROW]
    if network.kind is Judge.LARGE:
        for up, gate, down in zip(arrays["up"], arrays["gate"], arrays["down"], strict=True):
            sums += (np.maximum(layer(normed(sums), up), 0) * layer(normed(sums), gate)) @ down
        outputs = layer(normed(sums), arrays["output"])
    else:
        for name in "second", "third", "output":
            outputs = sums = layer(np.maximum(sums, 0), arrays[name])
    return 1 / (1 + np.exp(-outputs[:, 0]))


def random_network(path, kind, widths):
    random = np.random.default_rng(1)
    arrays = {
        name: np.full(shape, 4) if "peaks" in name else random.normal(0, shape[-2] ** -0.5, shape)
        for name, shape in shapes(kind, widths).items()
    }
    Network({name: a.astype(np.float32) for name, a in arrays.items()}, 0, 0).write(path)
    return path


@pytest.mark.parametrize(
    "source",
    [
        SHIPPED,
        SHIPPED_LARGE,
        FIRST_VERSION,
        (Judge.DEFAULT, (300, 130, 20, 16)),
        (Judge.LARGE, (75, 270, 2)),
    ],
    ids=["default", "large", "version 1", "odd default", "odd large"],
)
def test_the_kernels_compute_what_the_file_defines(engine, source, tmp_path):
    path = source if isinstance(source, Path) else random_network(tmp_path / "odd.npz", *source)
    network, loaded = Network.read(path), Engine.load(path, threads=1)
    positions = [p for p in played_positions(engine, 300, 3) if any(p.mover[7:])]
    limit = Limit(0, judge=network.kind)
    wins = np.array([loaded.evaluate(Game(p), limit).chances.win for p in positions])
    exact = wins_in_floats(network, codes_of(boards_of(positions)))
    assert exact.std() > 0.005
    assert np.abs(wins - exact).mean() < 0.001 and np.abs(wins - exact).max() < 0.01
    assert loaded.network_id == network.id


def test_a_network_of_one_kind_leaves_the_other_shipped_judge(engine, tmp_path):
    loaded = Engine.load(random_network(tmp_path / "large.npz", Judge.LARGE, (64, 64, 1)))
    usual, large = Limit(0), Limit(0, judge=Judge.LARGE)
    assert loaded.evaluate(Game(), usual) == engine.evaluate(Game(), usual)
    assert astuple(loaded.evaluate(Game(), large)) != astuple(engine.evaluate(Game(), large))


@pytest.mark.parametrize("path", [SHIPPED, SHIPPED_LARGE, FIRST_VERSION], ids=lambda p: p.stem)
def test_a_network_survives_writing(path, tmp_path):
    network = Network.read(path)
    network.write(tmp_path / "copy")
    copy = Network.read(tmp_path / "copy")
    assert (copy.id, copy.positions, copy.widths) == (network.id, network.positions, network.widths)
    assert [file.name for file in tmp_path.iterdir()] == ["copy"]
    assert (tmp_path / "copy").stat().st_size < 1.01 * path.stat().st_size


def test_a_version_1_network_keeps_its_id():
    assert Engine.load(FIRST_VERSION).network_id == "a7db20cde35a"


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


@settings(max_examples=100)
@given(st.integers(-600, 300) | st.integers(0, 2_000_000), st.integers(0, 8))
def test_any_damage_is_noticed_or_harmless(tmp_path_factory, at, bit):
    content, path = bytearray(SHIPPED.read_bytes()), tmp_path_factory.getbasetemp() / "damaged.npz"
    content[at] ^= 1 << bit & 255
    path.write_bytes(content[:at] if bit == 8 else content)
    try:
        damaged = Network.read(path)
    except NetworkError as error:
        assert str(path) in str(error)
    else:
        assert damaged == Network.read(SHIPPED)


def test_a_missing_network_is_named(tmp_path):
    with pytest.raises(NetworkError, match=r"Cannot read .*absent.npz: No such file"):
        Engine.load(tmp_path / "absent.npz")
