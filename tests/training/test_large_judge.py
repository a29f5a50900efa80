from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pytest

from barpoint.engine.network import SHIPPED_LARGE, Network
from barpoint.evaluation import Judge
from barpoint.training import methods
from barpoint.training.selfplay import Tutor, fitted_outlooks, play, teachers_outlooks
from barpoint.training.trainer import train
from barpoint.training.untrained import untrained
from tests.training.lessons import SMALL_LARGE, chances_of, experience, in_small_rounds, shipped

torch = pytest.importorskip("torch", reason="the 'torch' extra is not installed")

from barpoint.training.large import LargeLearner  # noqa: E402

CPU = torch.device("cpu")
torch.set_num_threads(1)


def error_of(network):
    """The distance in points from the shipped judge's look-aheads."""
    return LargeLearner(network.arrays, CPU).step(experience().lessons, None, rate=0)


def targets_by(outlooks, hindsight):
    return chances_of(play(Tutor(shipped(), outlooks, hindsight), 100, (5,)).lessons)


@pytest.mark.parametrize(
    ("which", "precision", "hindsight", "tolerance"),
    [
        ("shipped", torch.float32, None, 2e-3),
        ("shipped", torch.float16, None, 4e-3),
        ("small", torch.float32, 0.7, 4e-3),
    ],
)
def test_pytorch_judges_as_the_engine_does(which, precision, hindsight, tolerance):
    small = untrained(Judge.LARGE, 1, SMALL_LARGE)
    network = small if which == "small" else Network.read(SHIPPED_LARGE)
    judge = LargeLearner(network.arrays, CPU, precision).frozen_judge()
    found = targets_by(partial(fitted_outlooks, judge), hindsight)
    wanted = targets_by(partial(teachers_outlooks, network), hindsight)
    assert np.abs(found - wanted).max() < tolerance


@pytest.mark.parametrize("precision", [torch.float32, torch.float16])
def test_fitting_lowers_the_error_and_leaves_a_frozen_judge_alone(precision):
    start, lessons = untrained(Judge.LARGE, 2, SMALL_LARGE), experience().lessons
    learner, codes = LargeLearner(start.arrays, CPU, precision), lessons["codes"][:5, 0]
    judge = learner.frozen_judge()
    before = judge(codes)
    for step in range(48):
        learner.step(lessons[step % 8 :: 8], None, rate=4e-3)
    assert error_of(Network(learner.averaged_arrays(), 0, 0)) < error_of(start) / 3
    assert np.array_equal(judge(codes), before)


def test_a_step_keeps_every_tensor_on_its_device():
    """PyTorch's device without data stands in for a GPU: it too refuses to mix with a CPU."""
    arrays = untrained(Judge.LARGE, 2, SMALL_LARGE).arrays
    learner = LargeLearner(arrays, torch.device("meta"), torch.float16)
    with pytest.raises(RuntimeError, match=r"item\(\) cannot be called on meta"):
        learner.step(experience().lessons[:8], None, rate=1e-3)


def test_a_large_judge_learns_from_its_guide_and_then_from_itself(monkeypatch):
    monkeypatch.setattr(methods, "_LEAD_IN", 3000)
    start = untrained(Judge.LARGE, 3, SMALL_LARGE)
    method = methods.large_self_play(start, shipped(), threads=1)
    with ThreadPoolExecutor(1) as thread:
        *_, last = train(start, in_small_rounds(method, 6000, rate=8e-3), thread)
    assert error_of(last.network) < error_of(start) / 2
    assert method.tutor_for(last.network).outlooks != method.tutor_for(start).outlooks
