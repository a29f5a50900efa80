import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from distributed import Client, LocalCluster

from barpoint import Game, Position
from barpoint.engine import Engine, Limit
from barpoint.engine.bearoffs import bearoff_tables
from barpoint.engine.boards import counts_of
from barpoint.engine.network import SHIPPED, Network
from barpoint.errors import BarpointError
from barpoint.kernels.basis import gather, spread
from barpoint.training.learner import Learner
from barpoint.training.selfplay import play
from barpoint.training.starts import starting_board
from barpoint.training.trainer import Recipe, train, untrained


@pytest.fixture(scope="module")
def experience():
    """A look-ahead by the shipped network, with no hindsight."""
    bearoff_tables()
    return play(Network.read(SHIPPED).arrays, 3000, 0.0, (1,))


def positions_of(lessons):
    return counts_of(np.ascontiguousarray(lessons["codes"][:, 0]))


def test_every_start_is_a_position():
    random = np.random.default_rng(1)
    boards = [counts_of(starting_board(random))[0] for _ in range(4000)]
    positions = {Position(tuple(mover), tuple(opponent)) for mover, opponent in boards}
    assert Position.START in positions and len(positions) > 400
    assert not any(position.is_over for position in positions)


def test_a_target_is_the_engines_own_look_ahead(engine, experience):
    lessons = experience.lessons[:60]
    for lesson, (mover, opponent) in zip(lessons, positions_of(lessons), strict=True):
        game = Game(Position(tuple(mover), tuple(opponent)))
        chances = engine.evaluate(game, Limit(1, cubeful=False)).chances
        assert lesson["targets"][0, 0] == pytest.approx(chances.win, abs=2e-3)


def test_the_integer_network_agrees_with_the_trainers_floats(engine, experience):
    lessons = experience.lessons.copy()
    lessons["targets"][:, 0, :5] = engine.evaluate_batch(positions_of(lessons))
    error = Learner(Network.read(SHIPPED).arrays).step(lessons, experience.choices, rate=0)
    # Rounding to 16 bits must stay far below the network's own error of about 0.02.
    assert error < 0.003


def test_gathering_gradients_is_the_transpose_of_spreading():
    random = np.random.default_rng(2)
    matrix = untrained(2).arrays["scout_first"]
    gradient = random.normal(size=spread(matrix).shape).astype(np.float32)
    assert (spread(matrix) * gradient).sum() == pytest.approx(
        (matrix * gather(gradient)).sum(), rel=1e-3
    )


def test_fitting_teaches_the_engine(experience, tmp_path):
    def error(arrays):
        Network(arrays, 0, 0).write(tmp_path / "network")
        found = Engine.load(tmp_path / "network").evaluate_batch(positions_of(experience.lessons))
        return np.abs(found[:, 0] - experience.lessons["targets"][:, 0, 0]).mean()

    learner = Learner(untrained(3).arrays)
    before = error(learner.averaged_arrays())
    for _ in range(40):
        learner.step(experience.lessons, experience.choices[:100], rate=2e-3)
    assert error(learner.averaged_arrays()) < before / 4


def test_training_on_dask_gives_the_same_network():
    recipe = Recipe(positions=5000, rate=1e-3, seed=4)
    with ThreadPoolExecutor(2) as threads:
        *_, local = train(untrained(4), recipe, threads)
    cluster = LocalCluster(n_workers=1, host="127.0.0.1", dashboard_address=None)
    with cluster, Client(cluster) as client:
        *_, remote = train(untrained(4), recipe, client.get_executor(pure=False))
    assert remote.network == local.network != untrained(4)


def test_rounds_that_overlap_do_not_depend_on_the_workers_pace(monkeypatch):
    monkeypatch.setattr("barpoint.training.trainer._ROUND", 600)
    monkeypatch.setattr("barpoint.training.trainer._SHARE", 200)
    runs = []
    for count in (1, 3):
        with ThreadPoolExecutor(count) as threads:
            rounds = train(untrained(6), Recipe(positions=3000, rate=1e-3, seed=6), threads)
            runs.append([progress.network for progress in rounds])
    assert runs[0] == runs[1] and len(set(runs[0])) > 2
    assert runs[0][-2].positions < 3000 <= runs[0][-1].positions


def test_the_command_trains_resumes_and_spares_a_damaged_file(tmp_path):
    path = tmp_path / "mine.npz"

    def run(positions):
        command = [sys.executable, "-m", "barpoint", "train", path, f"--positions={positions}"]
        return subprocess.run(command, capture_output=True, text=True)

    assert "Saved" in run(500).stderr
    first = Network.read(path)
    assert "already learnt" in run(500).stderr
    run(first.positions + 500).check_returncode()
    second = Network.read(path)
    assert second.positions >= first.positions + 500 and second != first
    assert np.abs(second.arrays["second"] - first.arrays["second"]).max() < 0.01
    path.write_bytes(b"not a network")
    assert "is damaged" in run(10**6).stderr
    assert path.read_bytes() == b"not a network"


def test_hindsight_never_makes_an_impossible_target():
    lessons = play(Network.read(SHIPPED).arrays, 10_000, 0.9, (2,)).lessons
    win, gammon, backgammon, lost_gammon, lost_backgammon = lessons["targets"][:, 0, :5].T
    assert ((backgammon >= 0) & (backgammon <= gammon) & (gammon <= win) & (win <= 1)).all()
    assert ((lost_backgammon >= 0) & (lost_backgammon <= lost_gammon)).all()
    assert (lost_gammon <= 1 - win).all()
    assert np.abs(lessons["spans"]).max() < 1


def test_a_run_that_goes_wrong_stops_before_it_yields_the_damage(monkeypatch):
    monkeypatch.setattr(Learner, "step", lambda *_: float("nan"))
    with ThreadPoolExecutor(1) as thread, pytest.raises(BarpointError, match="ran away"):
        next(train(untrained(5), Recipe(positions=100, rate=1e-3, seed=5), thread))
