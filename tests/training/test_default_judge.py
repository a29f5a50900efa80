from concurrent.futures import Executor, Future, ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from distributed import Client, LocalCluster
from threadpoolctl import threadpool_limits

from barpoint.engine.network import SHIPPED_LARGE, Network
from barpoint.errors import BarpointError
from barpoint.evaluation import Judge
from barpoint.kernels.basis import gather, spread
from barpoint.kernels.features import FIRST_ROW
from barpoint.training.learner import DefaultLearner
from barpoint.training.methods import distilling, self_play
from barpoint.training.selfplay import Tutor, own_outlooks, play
from barpoint.training.trainer import train
from barpoint.training.untrained import untrained
from tests.training.lessons import (
    SMALL,
    chances_of,
    engine_on,
    experience,
    in_small_rounds,
    positions_of,
    shipped,
)


def first_sums(matrix, codes):
    table = spread(matrix)
    return table[np.where(codes > 0, codes + FIRST_ROW, 0)].sum(axis=-2) + table[-1]


def scouts_loss(arrays, choices):
    """The mean points that the scout's favourite gives up."""
    hidden = first_sums(arrays["scout_first"], choices["codes"]).clip(0)
    listed = np.arange(hidden.shape[1]) < choices["count"][:, None]
    favourites = np.where(listed, hidden @ arrays["scout_output"][0], -np.inf).argmax(axis=1)
    return (choices["points"][:, 0] - choices["points"][range(len(choices)), favourites]).mean()


def wins_error(arrays, folder):
    lessons = experience().lessons
    found = engine_on(arrays, folder).evaluate_batch(positions_of(lessons))
    return np.abs(found - chances_of(lessons))[:, 0].mean()


@pytest.fixture(scope="module")
def fitted():
    learner = DefaultLearner(untrained(Judge.DEFAULT, 3, SMALL).arrays)
    with threadpool_limits(1):
        for _ in range(60):
            learner.step(experience().lessons, experience().choices[:300], rate=3e-3)
    return learner.averaged_arrays()


def test_gathering_gradients_is_the_transpose_of_spreading():
    random = np.random.default_rng(2)
    matrix = untrained(Judge.DEFAULT, 2, SMALL).arrays["scout_first"]
    gradient = random.normal(size=spread(matrix).shape).astype(np.float32)
    assert (spread(matrix) * gradient).sum() == pytest.approx(
        (matrix * gather(gradient)).sum(), rel=1e-3
    )


def test_fitting_teaches_the_engine_and_the_scout(fitted, tmp_path):
    start, choices = untrained(Judge.DEFAULT, 3, SMALL).arrays, experience().choices[:300]
    assert wins_error(fitted, tmp_path) < wins_error(start, tmp_path) / 4
    assert scouts_loss(fitted, choices) < scouts_loss(start, choices) / 4


@pytest.mark.parametrize("which", ["shipped", "fitted"])
def test_the_integer_network_agrees_with_the_trainers_floats(which, fitted):
    arrays = fitted if which == "fitted" else shipped().arrays
    own = play(Tutor(Network(arrays, 0, 0), own_outlooks, None), 2000, (2,))
    with threadpool_limits(1):
        error = DefaultLearner(arrays).step(own.lessons, own.choices, rate=0)
    # Rounding to 16 bits must stay far below the network's own error of about 0.015.
    assert error < 0.003


def test_each_units_peak_covers_its_sums_and_outlasts_a_quiet_batch():
    start = untrained(Judge.DEFAULT, 3, SMALL).arrays
    learner = DefaultLearner(start | {"second_peaks": np.zeros(1), "third_peaks": np.zeros(1)})
    lessons, choices = experience().lessons, experience().choices[:1]
    for batch in lessons, lessons[:1]:
        learner.step(batch, choices, rate=0)
    codes = lessons["codes"][np.arange(2) < lessons["count"][:, None]]
    sums = first_sums(start["first"], codes)
    for name in "second", "third":
        sums = sums.clip(0) @ start[name][:-1] + start[name][-1]
        peaks = learner.averaged_arrays()[f"{name}_peaks"]
        assert peaks == pytest.approx(np.abs(sums).max(axis=0), rel=1e-3)


def test_a_first_format_network_trains_on(tmp_path):
    old = Network.read(Path(__file__).parents[1] / "releases/94ebfa4/network.npz")
    with ThreadPoolExecutor(1) as thread:
        recipe = in_small_rounds(self_play(old), old.positions + 300)
        (progress,) = train(old, recipe, thread)
    progress.network.write(tmp_path / "new")
    new = Network.read(tmp_path / "new")
    assert new != old and new.widths == old.widths and new.arrays["second_peaks"].shape == (256,)


def test_distilling_teaches_a_judge_and_a_scout(tmp_path):
    start = untrained(Judge.DEFAULT, 4, SMALL)
    recipe = in_small_rounds(distilling(start, Network.read(SHIPPED_LARGE)), 12_000, rate=6e-3)
    with ThreadPoolExecutor(1) as thread:
        *_, last = train(start, recipe, thread)
    student, choices = last.network.arrays, experience().choices
    assert wins_error(student, tmp_path) < wins_error(start.arrays, tmp_path) / 2
    assert scouts_loss(student, choices) < scouts_loss(start.arrays, choices) * 0.7


def networks_on(executor, positions=3000):
    start = untrained(Judge.DEFAULT, 6, SMALL)
    rounds = train(start, in_small_rounds(self_play(start), positions), executor)
    return [progress.network for progress in rounds]


def test_training_on_dask_gives_the_same_network():
    with ThreadPoolExecutor(2) as threads:
        local = networks_on(threads, 1000)
    cluster = LocalCluster(n_workers=1, host="127.0.0.1", dashboard_address=None)
    with cluster, Client(cluster) as client:
        assert networks_on(client.get_executor(pure=False), 1000) == local


class AtOnce(Executor):
    """Workers so quick that they finish before the fitting begins."""

    def submit(self, task, /, *arguments):
        future = Future()
        future.set_result(task(*arguments))
        return future


class WhenAwaited(Executor):
    """Workers so slow that they begin after the fitting has ended."""

    def submit(self, task, /, *arguments):
        future = Future()
        future.result = lambda: task(*arguments)
        return future


def test_a_table_does_not_depend_on_the_threads_of_blas():
    """The trainer changes their number for the whole process, while workers make their tables."""
    matrix = untrained(Judge.DEFAULT, 6).arrays["first"]
    with threadpool_limits(1):
        alone = spread(matrix)
    with threadpool_limits(2):
        assert np.array_equal(spread(matrix), alone)


def test_rounds_that_overlap_do_not_depend_on_the_workers_pace():
    quick, slow = networks_on(AtOnce()), networks_on(WhenAwaited())
    assert quick == slow and len(set(quick)) > 2
    assert quick[-2].positions < 3000 <= quick[-1].positions


def test_a_run_that_goes_wrong_stops_before_it_yields_the_damage(monkeypatch):
    monkeypatch.setattr(DefaultLearner, "step", lambda *_: float("nan"))
    with pytest.raises(BarpointError, match="ran away"):
        networks_on(AtOnce())
