"""What the tests of training share."""

import functools
from dataclasses import replace

import numpy as np

from barpoint.engine import Engine
from barpoint.engine.boards import counts_of
from barpoint.engine.network import SHIPPED, Network
from barpoint.training.methods import Pace
from barpoint.training.selfplay import Tutor, own_outlooks, play
from barpoint.training.trainer import Recipe

# No multiples of any kernel's vectors.
SMALL = 150, 70, 30
SMALL_LARGE = 48, 40, 2


@functools.cache
def shipped():
    return Network.read(SHIPPED)


@functools.cache
def experience():
    """A look-ahead by the shipped network, with no hindsight."""
    return play(Tutor(shipped(), own_outlooks, 0.0), 2000, (1,))


def positions_of(lessons):
    return counts_of(np.ascontiguousarray(lessons["codes"][:, 0]))


def chances_of(lessons):
    """The five chances that the first position's targets stand for."""
    chances = lessons["targets"][:, 0, :5].copy()
    chances[:, 1:3] = chances[:, :3].cumprod(axis=1)[:, 1:]
    chances[:, 3:] = chances[:, 3:].cumprod(axis=1) * (1 - chances[:, :1])
    return chances


def engine_on(arrays, folder):
    Network(arrays, 0, 0).write(folder / "network")
    return Engine.load(folder / "network", threads=1)


def in_small_rounds(method, positions, rate=1e-3):
    pace = Pace(round=600, share=200, batch=256, memory=10_000)
    return Recipe(replace(method, pace=pace), positions, rate, seed=6)
