"""The training loop: the workers play the next round while this thread learns from the last ones.

The network is the only state that a run needs to carry on from where another stopped.
"""

import math
import time
from collections.abc import Iterator
from concurrent.futures import Executor, Future
from dataclasses import dataclass

import numpy as np
from threadpoolctl import threadpool_limits

from barpoint.engine.network import Network
from barpoint.errors import BarpointError
from barpoint.kernels.selfplay import CHOICE, LESSON
from barpoint.training.learner import Learner, random_arrays
from barpoint.training.replay import Replay
from barpoint.training.selfplay import Experience, play

# Positions played between fits, and in one task.
_ROUND = 16_384
_SHARE = 4096
# Lessons of two positions each in a batch, and how often each position is learnt from.
_BATCH = 4096
_REUSE = 10
_WARM_UP_STEPS = 100
# An error this many times the least so far stops the run, unless it is small anyway.
_RUNAWAY, _SOUND_ERROR = 4, 0.1
_MOST_LESSONS = 1_000_000
_MOST_CHOICES = 200_000


@dataclass(frozen=True)
class Recipe:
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


def untrained(seed: int) -> Network:
    return Network(random_arrays(np.random.default_rng(seed)), positions=0, seconds=0.0)


def _hindsight(positions: int) -> float:
    """Far-sighted targets spread knowledge quickly at first; later their noise matters more."""
    return max(0.7, 0.9 - positions / 60e6)


def _start_round(
    network: Network, played: int, recipe: Recipe, executor: Executor
) -> list[Future[Experience]]:
    """The shares of the round that follows `played` positions: none at the end of the recipe."""
    wanted = min(_ROUND, recipe.positions - played)
    return [
        executor.submit(
            play,
            network.arrays,
            min(_SHARE, wanted - first),
            _hindsight(played),
            (recipe.seed, played, first),
        )
        for first in range(0, wanted, _SHARE)
    ]


def train(network: Network, recipe: Recipe, executor: Executor) -> Iterator[Progress]:
    """Yield the network after each round. The result does not depend on the executor."""
    random = np.random.default_rng((recipe.seed, network.positions))
    learner = Learner(network.arrays)
    lessons, choices = Replay(LESSON, _MOST_LESSONS), Replay(CHOICE, _MOST_CHOICES)
    least_error = math.inf
    shares = _start_round(network, network.positions, recipe, executor)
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
        window = max(_ROUND, positions // 10)
        # After a restart, go gently until there is enough to draw on.
        fullness = min(1, lessons.added / min(window, 4 * _ROUND))
        rate = recipe.rate * fullness * (1 - network.positions / recipe.positions)
        fresh = positions - network.positions
        began, errors = time.thread_time(), []
        with threadpool_limits(1):  # The matrices are too small to share out.
            for _ in range(math.ceil(fullness * _REUSE * fresh / (2 * _BATCH))):
                error = learner.step(
                    lessons.draw(random, _BATCH, window),
                    choices.draw(random, _BATCH // 4, window),
                    rate * min(1, (learner.steps + 1) / _WARM_UP_STEPS),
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
