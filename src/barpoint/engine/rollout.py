"""Rollouts: the same dice for every candidate, in shares that any executor can run.

A share's dice depend only on the seed and its number, so the executor never changes a result.
"""

import functools
import math
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, Future
from dataclasses import dataclass

import numpy as np

from barpoint.engine.boards import boards_of
from barpoint.engine.doubling import decide
from barpoint.engine.network import Network
from barpoint.engine.searcher import Searcher
from barpoint.engine.situation import TAKEN, Situation
from barpoint.evaluation import OnProgress, RolledOutCube, RolledOutPlay, RolloutSettings
from barpoint.kernels.board import THROWS
from barpoint.kernels.compiler import Array, Record
from barpoint.kernels.outlook import CHANCES, OUTLOOK, USUAL_EFFICIENCY
from barpoint.kernels.rollout import EQUITY, roll_out
from barpoint.rules import Play, Position

_SHARE = 36
_GAMES_BETWEEN_CHECKS = 6 * _SHARE
_MOST_QUEUED_GAMES = 144 * _SHARE
# A longer game is judged where it stands.
_MOST_TURNS = 500
# Standard errors by which a choice must trail before it is dropped.
_CLEAR = 3.5


@dataclass(frozen=True, slots=True)
class _Start:
    position: Position
    seat: int
    lane: int


@dataclass(frozen=True, slots=True)
class Rollout:
    network: Network
    situation: Situation
    settings: RolloutSettings
    executor: Executor
    on_progress: OnProgress | None

    def of_plays(self, plays: Sequence[Play]) -> list[RolledOutPlay]:
        starts = [_Start(play.result, 1, self.situation.replying_lane) for play in plays]
        rolled_out = []
        for play, games in zip(plays, self._run(starts, _contenders), strict=True):
            mean = games.mean(axis=0).tolist()
            evaluation = self.situation.evaluation(mean, mean[EQUITY])
            rolled_out.append(RolledOutPlay(play, evaluation, _error(games[:, EQUITY]), len(games)))
        return sorted(rolled_out, key=lambda entry: -entry.evaluation.equity)

    def of_cube(self, position: Position, *, beavers: bool) -> RolledOutCube:
        starts = [_Start(position, 0, self.situation.lane), _Start(position, 0, TAKEN)]
        held, taken = self._run(starts, _undecided_cube)
        outlook = held.mean(axis=0)
        outlook[CHANCES:] = USUAL_EFFICIENCY
        no_double, double_take = held[:, EQUITY], taken[:, EQUITY]
        means = float(no_double.mean()), float(double_take.mean())
        decision = decide(self.situation, outlook, *means, beavers=beavers, plies=0)
        return RolledOutCube(decision, _error(no_double), _error(double_take), len(held))

    def _run(self, starts: list[_Start], unsettled: Callable[[Array], list[int]]) -> list[Array]:
        """The result of each game, for each start."""
        wanted = self.settings.games
        block = _GAMES_BETWEEN_CHECKS if self.settings.stop_early else _MOST_QUEUED_GAMES
        results: list[list[Array]] = [[] for _ in starts]
        running, played = list(range(len(starts))), 0
        for done in range(0, wanted, block):
            shares = [
                (index, self._submit(starts[index], first, min(_SHARE, wanted - first)))
                for first in range(done, min(done + block, wanted), _SHARE)
                for index in running
            ]
            expected = played + len(running) * (wanted - done)
            try:
                for index, share in shares:
                    results[index].append(share.result())
                    played += len(results[index][-1])
                    if self.on_progress:
                        self.on_progress(played, expected)
            except BaseException:
                for _, share in shares:
                    share.cancel()
                raise
            if self.settings.stop_early:
                equities = np.array([np.vstack(results[index])[:, EQUITY] for index in running])
                running = [running[index] for index in unsettled(equities)]
            if not running:
                break
        if self.on_progress:
            self.on_progress(played, played)
        return [np.vstack(shares) for shares in results]

    def _submit(self, start: _Start, first: int, games: int) -> Future[Array]:
        stakes, seed = self.situation.stakes, (self.settings.seed, first)
        return self.executor.submit(_play_share, self.network, stakes, start, seed, games)


def _error(samples: Array) -> float:
    return float(samples.std(ddof=1) / math.sqrt(len(samples)))


def _is_clear(differences: Array) -> bool:
    return bool(abs(differences.mean()) > _CLEAR * _error(differences))


def _contenders(equities: Array) -> list[int]:
    """The plays not yet clearly behind the best; none once it stands alone among several."""
    best = equities[equities.mean(axis=1).argmax()]
    close = [index for index, games in enumerate(equities) if not _is_clear(best - games)]
    return [] if len(close) == 1 < len(equities) else close


def _undecided_cube(equities: Array) -> list[int]:
    no_double, double_take = equities
    doubled = double_take if double_take.mean() < 1 else 1
    return [] if _is_clear(double_take - 1) and _is_clear(doubled - no_double) else [0, 1]


@functools.lru_cache(maxsize=2)
def _searcher(network: Network) -> Searcher:
    return Searcher(network, threads=1)


def _play_share(
    network: Network, stakes: Record, start: _Start, seed: tuple[int, int], games: int
) -> Array:
    throws = np.random.default_rng(seed).integers(len(THROWS), size=(games, _MOST_TURNS))
    results = np.empty((games, OUTLOOK), np.float32)
    mind, board = _searcher(network).mind(), boards_of([start.position])
    roll_out(mind, stakes, start.seat, start.lane, board, THROWS[throws], results)
    return results.astype(float)
