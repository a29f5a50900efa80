"""The training loop: the workers play the next round while this thread learns from the last ones.

The network is the only state that a run needs to carry on from where another stopped.
"""

import math
import time
from collections.abc import Generator
from concurrent.futures import Executor, Future
from dataclasses import dataclass

import numpy as np
from threadpoolctl import threadpool_limits

from barpoint.engine.network import Network
from barpoint.errors import BarpointError
from barpoint.kernels.selfplay import CHOICE, LESSON
from barpoint.training.methods import Method
from barpoint.training.replay import Replay
from barpoint.training.selfplay import Experience, play

_WARM_UP_STEPS = 100
# An error this many times the least so far stops the run, unless it is small anyway.
_RUNAWAY, _SOUND_ERROR = 4, 0.1
_MOST_CHOICES = 200_000


@dataclass(frozen=True)
class Recipe:
    method: Method
    positions: int
    """Stop when the network has learnt from this many, those of earlier runs included."""
    rate: float
    """The learning rate at position 0. It falls in a straight line to 0 at `positions`."""
    seed: int


@dataclass(frozen=True)
class Progress:
    network: Network
    error: float
    """The root-mean-square distance from the targets, in points."""


def _start_round(
    network: Network, played: int, recipe: Recipe, executor: Executor
) -> list[Future[Experience]]:
    """The shares of the round that follows `played` positions: none at the end of the recipe."""
    pace, tutor = recipe.method.pace, recipe.method.tutor_for(network)
    wanted = min(pace.round, recipe.positions - played)
    return [
        executor.submit(play, tutor, min(pace.share, wanted - first), (recipe.seed, played, first))
        for first in range(0, wanted, pace.share)
    ]


def train(network: Network, recipe: Recipe, executor: Executor) -> Generator[Progress, None, None]:
    """Yield the network after each round. The result does not depend on the executor."""
    random = np.random.default_rng((recipe.seed, network.positions))
    learner, pace = recipe.method.learner, recipe.method.pace
    lessons, choices = Replay(LESSON, pace.memory), Replay(CHOICE, _MOST_CHOICES)
    least_error, steps = math.inf, 0
    shares = _start_round(network, network.positions, recipe, executor)
    try:
        while shares:
            positions, seconds = network.positions, network.seconds
            for share in shares:
                experience = share.result()
                lessons.add(experience.lessons)
                choices.add(experience.choices)
                positions += int(experience.lessons["count"].sum())
                seconds += experience.seconds
            shares = _start_round(network, positions, recipe, executor)

            # A young network's old targets are soon out of date.
            window = max(pace.round, positions // 10)
            # After a restart, go gently until there is enough to draw on.
            fullness = min(1, lessons.added / min(window, 4 * pace.round))
            rate = recipe.rate * fullness * (1 - network.positions / recipe.positions)
            fresh = positions - network.positions
            began, errors = time.thread_time(), []
            with threadpool_limits(1, "blas"):  # NumPy's matrices are too small to share out.
                for _ in range(math.ceil(fullness * pace.reuse * fresh / (2 * pace.batch))):
                    steps += 1
                    error = learner.step(
                        lessons.draw(random, pace.batch, window),
                        choices.draw(random, pace.batch // 4, window),
                        rate * min(1, steps / _WARM_UP_STEPS),
                    )
                    errors.append(error)
            seconds += time.thread_time() - began
            least_error = min(least_error, error := float(np.mean(errors)))
            if not error < max(_RUNAWAY * least_error, _SOUND_ERROR):
                raise BarpointError(
                    f"Training ran away after {network.positions:,} positions, with an error of "
                    f"{error:.3f}. The last sound network is kept: resume it with a lower --rate."
                )
            network = Network(learner.averaged_arrays(), positions, seconds)
            yield Progress(network, error)
    finally:
        for share in shares:
            share.cancel()
