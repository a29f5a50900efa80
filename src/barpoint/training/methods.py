"""The three ways to train: self-play by a default judge or a large one, and distilling."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from barpoint.engine.network import Network
from barpoint.errors import BarpointError
from barpoint.kernels.compiler import Array
from barpoint.training.learner import DefaultLearner
from barpoint.training.selfplay import Tutor, fitted_outlooks, own_outlooks, teachers_outlooks

# Until a large judge has learnt from this many positions, its guide's verdicts are the better.
_LEAD_IN = 3_000_000


class Learner(Protocol):
    def step(self, lessons: Array, choices: Array, rate: float) -> float:
        """Learn from one batch, and return its root-mean-square error in points."""

    def averaged_arrays(self) -> dict[str, Array]: ...


@dataclass(frozen=True)
class Pace:
    round: int = 16_384
    """Positions played between fits."""
    share: int = 4096
    """Positions played in one task."""
    batch: int = 4096
    """Lessons, of up to two positions each, in one step."""
    reuse: int = 10
    """How often each position is learnt from."""
    memory: int = 1_000_000
    """The most lessons to draw from."""


_DISTILLING = Pace(reuse=4)
_LARGE_ON_A_CPU = Pace(round=4096, share=128, batch=1024, reuse=6)
_LARGE_ON_A_GPU = Pace(round=262_144, batch=8192, reuse=6, memory=2_000_000)


@dataclass(frozen=True)
class Method:
    learner: Learner
    tutor_for: Callable[[Network], Tutor]
    """Who makes a round's lessons, given the network so far."""
    pace: Pace
    description: str


def self_play(network: Network) -> Method:
    def tutor_for(latest: Network) -> Tutor:
        return Tutor(latest, own_outlooks, _hindsight(latest))

    return Method(DefaultLearner(network.arrays), tutor_for, Pace(), "by self-play")


def distilling(network: Network, teacher: Network) -> Method:
    def tutor_for(latest: Network) -> Tutor:
        return Tutor(latest, partial(teachers_outlooks, teacher), hindsight=None)

    description = f"from the large judge {teacher.id}"
    return Method(DefaultLearner(network.arrays), tutor_for, _DISTILLING, description)


def large_self_play(network: Network, guide: Network, threads: int | None) -> Method:
    """The `guide`, a default judge, plays the games and shortlists each roll's results."""
    try:
        import torch
    except ImportError as error:
        raise BarpointError(
            "Training a large judge needs PyTorch: install barpoint with its 'torch' extra."
        ) from error
    from barpoint.training.large import LargeLearner

    if threads:
        torch.set_num_threads(threads)
    if torch.cuda.is_available():
        learner = LargeLearner(network.arrays, torch.device("cuda"), torch.float16)
        pace, description = _LARGE_ON_A_GPU, "by self-play, on a GPU"
    else:
        learner = LargeLearner(network.arrays, torch.device("cpu"))
        pace, description = _LARGE_ON_A_CPU, "by self-play, slowly: there is no GPU"

    def tutor_for(latest: Network) -> Tutor:
        if latest.positions < _LEAD_IN:
            return Tutor(guide, own_outlooks, _hindsight(guide))
        return Tutor(guide, partial(fitted_outlooks, learner.frozen_judge()), _hindsight(latest))

    return Method(learner, tutor_for, pace, description)


def _hindsight(judge: Network) -> float:
    """Far-sighted targets spread knowledge quickly at first; later their noise matters more."""
    return max(0.7, 0.9 - judge.positions / 60e6)
