"""Rollouts: the same dice for every candidate, in shares that any executor can run.

A game's dice depend only on the seed and its number, so neither the executor nor a pause changes
a result.
"""

import functools
import math
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, Future
from dataclasses import dataclass

import numpy as np

from barpoint.engine.boards import boards_of
from barpoint.engine.doubling import decide
from barpoint.engine.judges import Judges
from barpoint.engine.network import Network
from barpoint.engine.searcher import Searcher
from barpoint.engine.situation import TAKEN, Situation
from barpoint.evaluation import (
    EngineError,
    Judge,
    OnProgress,
    RolledOutCube,
    RolledOutPlay,
    RolloutLog,
    RolloutSettings,
)
from barpoint.evaluation.rollouts import MOST_TURNS, logged_results
from barpoint.kernels.board import THROWS
from barpoint.kernels.compiler import Array, Record
from barpoint.kernels.outlook import CHANCES, OUTLOOK, USUAL_EFFICIENCY
from barpoint.kernels.rollout import EQUITY, Skill, roll_out
from barpoint.rules import Game, Play, Position

_GAMES_BETWEEN_CHECKS = 216
# In a task, if nothing is searched. Otherwise a game is long enough alone.
_SHARE = 18
_MOST_QUEUED_GAMES = 5184
# Standard errors by which a choice must trail before it is dropped.
_CLEAR = 3.5

_RESULT = np.dtype(("<f4", EQUITY + 1))


@dataclass(frozen=True, slots=True)
class _Start:
    position: Position
    seat: int
    lane: int

    @property
    def name(self) -> str:
        return f"{self.position.id} {self.seat} {self.lane}"


@dataclass(frozen=True, slots=True)
class Rollout:
    searcher: Searcher
    game: Game
    situation: Situation
    settings: RolloutSettings
    executor: Executor
    on_progress: OnProgress | None
    log: RolloutLog

    def of_plays(self, plays: Sequence[Play]) -> list[RolledOutPlay]:
        situation, boards = self.situation, boards_of(play.result for play in plays)
        if (exact := self.searcher.exact_verdicts(situation.question(1, boards))) is None:
            starts = [_Start(play.result, 1, situation.replying_lane) for play in plays]
            results = self._run(starts, _contenders)
        else:
            results = self._repeated(np.column_stack(situation.seen_by_mover(exact)))
        rolled_out = []
        for play, games in zip(plays, results, strict=True):
            mean = games.mean(axis=0).tolist()
            evaluation = situation.evaluation(mean, mean[EQUITY])
            rolled_out.append(RolledOutPlay(play, evaluation, _error(games[:, EQUITY]), len(games)))
        return sorted(rolled_out, key=lambda entry: -entry.evaluation.equity)

    def of_cube(self) -> RolledOutCube:
        situation, position = self.situation, self.game.position
        lanes = situation.lane, TAKEN
        exact = self.searcher.exact_verdicts(situation.question(0, boards_of([position])))
        if exact is None:
            held, taken = self._run([_Start(position, 0, lane) for lane in lanes], _undecided_cube)
        else:
            held, taken = self._repeated(exact[0, [[*range(CHANCES), OUTLOOK + n] for n in lanes]])
        outlook = np.append(held.mean(axis=0)[:CHANCES], [USUAL_EFFICIENCY] * 3)
        no_double, double_take = held[:, EQUITY], taken[:, EQUITY]
        means = float(no_double.mean()), float(double_take.mean())
        decision = decide(situation, outlook, *means, plies=self.settings.plies)
        take_error = _error(double_take) * (2 if decision.beaver else 1)
        return RolledOutCube(decision, _error(no_double), take_error, len(held))

    def _repeated(self, exact: Array) -> list[Array]:
        """With the luck taken out, every game from a solved position gives the same result."""
        self.log.games = self.settings.games
        self._report(0, 0)
        return [np.tile(result.astype(float), (self.settings.games, 1)) for result in exact]

    def _terms(self) -> dict[str, object]:
        settings, judges = self.settings, self.searcher.judges
        return {
            "position": self.game.position.id,
            "score, cube and rules": f"{self.situation.stakes['key']:x}/{self.situation.lane}",
            "seed": settings.seed,
            "depth of plays": settings.plies,
            "depth of cubes": settings.cube_plies,
            "truncation": settings.truncate,
            "judge": str(settings.judge),
            "network": "+".join(map(judges.id, dict.fromkeys([Judge.DEFAULT, settings.judge]))),
        }

    def _run(self, starts: list[_Start], unsettled: Callable[[Array], list[int]]) -> list[Array]:
        """The result of each game, for each start."""
        settings, logged = self.settings, logged_results(self.log, self._terms())
        records = [logged.setdefault(start.name, bytearray()) for start in starts]
        if any(len(record) % _RESULT.itemsize for record in records):
            raise EngineError("The earlier rollout is damaged.")
        may_stop = settings.stop_early or settings.target_error
        block = _GAMES_BETWEEN_CHECKS if may_stop else _MOST_QUEUED_GAMES
        running, counts = list(range(len(starts))), np.zeros(len(starts), int)
        while running and (done := int(counts.max())) < settings.games:
            last, played = min(done + block, settings.games), int(counts.sum())
            expected = played + len(running) * (settings.games - done)
            chosen = [(starts[index], records[index]) for index in running]
            self._play(chosen, range(done, last), played, expected)
            counts[running] = last
            equities = np.array([_read(records[index], last)[:, EQUITY] for index in running])
            if settings.target_error and max(map(_error, equities)) <= settings.target_error:
                break
            if settings.stop_early:
                running = [running[index] for index in unsettled(equities)]
        self._report(int(counts.sum()), int(counts.sum()))
        return [_read(record, count) for record, count in zip(records, counts, strict=True)]

    def _play(
        self, starts: list[tuple[_Start, bytearray]], games: range, played: int, expected: int
    ) -> None:
        """Bring each start's record up to the end of `games`, all at about the same pace."""
        settings, shares = self.settings, []
        searches = settings.plies or settings.cube_plies > 1 or settings.judge is Judge.LARGE
        size = 1 if searches else _SHARE

        def note_progress() -> int:
            counts = [min(len(record) // _RESULT.itemsize, games.stop) for _, record in starts]
            self.log.games = min(counts)
            return played + sum(counts) - len(counts) * games.start

        note_progress()
        try:
            for first in games[::size]:
                for start, record in starts:
                    known = len(record) // _RESULT.itemsize
                    if share := range(max(first, known), min(first + size, games.stop)):
                        shares.append((record, self._submit(start, share)))
            for record, future in shares:
                record += future.result()
                self._report(note_progress(), expected)
        except BaseException:
            for _, future in shares:
                future.cancel()
            raise

    def _submit(self, start: _Start, games: range) -> Future[bytes]:
        own, stakes = self.searcher.judges.own, self.situation.stakes
        return self.executor.submit(_play_share, own, stakes, self.settings, start, games)

    def _report(self, played: int, expected: int) -> None:
        if self.on_progress:
            self.on_progress(played, expected)


def _read(record: bytearray, games: int) -> Array:
    return np.frombuffer(record, _RESULT, games).astype(float)


def _error(samples: Array) -> float:
    return float((samples - samples[0]).std(ddof=1) / math.sqrt(len(samples)))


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
def _searcher(own: Network | None) -> Searcher:
    return Searcher(Judges(own), threads=1)


def _play_share(
    own: Network | None, stakes: Record, settings: RolloutSettings, start: _Start, games: range
) -> bytes:
    """The shipped networks are not sent: each worker has them."""
    dice = (np.random.default_rng((settings.seed, game)) for game in games)
    throws = np.array([source.integers(len(THROWS), size=MOST_TURNS) for source in dice])
    rolls = np.ascontiguousarray(THROWS[throws[:, : settings.truncate]])
    results = np.empty((len(games), OUTLOOK), np.float32)
    mind, board = _searcher(own).mind(settings.judge), boards_of([start.position])
    skill = Skill(int(settings.plies), int(settings.cube_plies), settings.judge is Judge.LARGE)
    roll_out(mind, stakes, skill, start.seat, start.lane, board, rolls, results)
    return results[:, : EQUITY + 1].astype(_RESULT.base).tobytes()
