"""The engine's public face."""

import contextlib
import os
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from barpoint.cores import usable_cores
from barpoint.engine.boards import boards_of, checked_boards
from barpoint.engine.doubling import decide
from barpoint.engine.effective_pips import effective_pips
from barpoint.engine.judges import Judges
from barpoint.engine.match_equity import check_away, match_chance
from barpoint.engine.network import Network
from barpoint.engine.outcomes import Outcomes, all_outcomes, best_outcomes
from barpoint.engine.ranking import rank
from barpoint.engine.rollout import Rollout
from barpoint.engine.searcher import OutOfTimeError, Question, Searcher, Stage, stages
from barpoint.engine.situation import TAKEN, Situation
from barpoint.engine.stakes import MONEY
from barpoint.evaluation import (
    CubeDecision,
    EngineError,
    Evaluation,
    Judge,
    Limit,
    OnProgress,
    RankedPlay,
    RolledOutCube,
    RolledOutPlay,
    RolloutLog,
    RolloutSettings,
)
from barpoint.evaluation.races import EffectivePips
from barpoint.kernels.compiler import Array
from barpoint.kernels.outlook import CHANCES, OUTLOOK
from barpoint.kernels.search import apply_cube_actions
from barpoint.rules import Game, Play, Roll, Rules
from barpoint.rules.step import Side

_TWO_PLIES = Limit()
_USUAL_ROLLOUT = RolloutSettings()
_MOST_THREADS = 1024
# The network gives a faint chance even to a gammon that can no longer happen.
_RESIGNATION_SLACK = 0.002


class Engine:
    """Get one from `Engine.load`. Any number of threads may share it."""

    def __init__(self, network: Network | None, threads: int) -> None:
        self._searcher, self._threads = Searcher(Judges(network), threads), threads

    @classmethod
    def load(
        cls, network: str | os.PathLike[str] | None = None, *, threads: int | None = None
    ) -> "Engine":
        """On every core, unless told otherwise.

        `network` replaces the shipped judge of its kind, default or large.
        """
        if threads is not None and not 1 <= threads <= _MOST_THREADS:
            raise EngineError(f"The engine runs on 1 to {_MOST_THREADS} threads, not {threads}.")
        return cls(Network.read(Path(network)) if network else None, threads or usable_cores())

    @property
    def network_id(self) -> str:
        """A hash of the weights of the network given to `load`, or else of the default judge."""
        judges = self._searcher.judges
        return judges.own.id if judges.own else judges.id(Judge.DEFAULT)

    def evaluate(self, game: Game, limit: Limit = _TWO_PLIES) -> Evaluation:
        """For the player on roll, before rolling: dice and offers on the table are ignored."""
        if not any(game.position.mover[1:]):
            loser = replace(game, position=game.position.flipped(), turn=game.turn.opponent)
            return self.evaluate(loser, limit).pov(game.turn)
        situation = Situation.of(game, cubeful=limit.cubeful)
        verdicts, _ = self._deepest_verdicts(game, situation, limit)
        apply_cube_actions(situation.stakes, 0, verdicts)
        verdict = verdicts[0].tolist()
        return situation.evaluation(verdict, verdict[OUTLOOK + situation.lane])

    def rank_plays(
        self, game: Game, limit: Limit = _TWO_PLIES, *, include: Iterable[Play] = ()
    ) -> list[RankedPlay]:
        """Every play, best first. The best and those in `include` get the full depth."""
        deadline, included = _deadline(limit), list(include)
        situation = _unfinished(game, cubeful=limit.cubeful)
        plays = _legal_plays(game, included)
        return rank(self._searcher, situation, plays, included, limit, deadline)

    def judge_cube(self, game: Game, limit: Limit = _TWO_PLIES) -> CubeDecision:
        """Whether the player on roll should double, and the answer. The double may be pending."""
        situation = _unfinished(game, cubeful=limit.cubeful)
        (verdict,), plies = self._deepest_verdicts(game, situation, limit)
        no_double, taken = verdict[OUTLOOK:][[situation.lane, TAKEN]].tolist()
        return decide(situation, verdict[:OUTLOOK], no_double, taken, plies=plies)

    def accepts_resignation(self, game: Game, limit: Limit = _TWO_PLIES) -> bool:
        """Whether the offer on the table is worth as much as playing on."""
        if game.resignation is None:
            raise EngineError("Nobody has offered to resign.")
        winner = game.resignation.color.opponent
        if game.dice:
            playing_on = self.rank_plays(game, limit)[0].evaluation
        else:
            playing_on = self.evaluate(game, limit)
        prizes = Situation.of(game).stakes["prizes"][int(winner is not game.turn)]
        offered = float(prizes[game.resignation.kind - 1, 0])
        return offered >= playing_on.pov(winner).equity - _RESIGNATION_SLACK

    def evaluate_rolls(self, game: Game) -> dict[Roll, Evaluation]:
        """For the player on roll, after each roll's best play at 0 plies."""
        return best_outcomes(self._searcher, _unfinished(game), boards_of([game.position]))

    def outcomes(self, game: Game) -> dict[Roll, Outcomes]:
        """Every legal result of each roll of the player on roll, as arrays."""
        return all_outcomes(self._searcher, _unfinished(game), boards_of([game.position]))

    def evaluate_batch(self, positions: ArrayLike, *, plies: int = 0) -> Array:
        """The five chances, in the order of `Chances`, for each `(mover, opponent)` of counts."""
        boards, depth = checked_boards(positions), Limit(plies).depth
        verdicts = self._searcher.verdicts(Question(MONEY, 0, 0, boards), Stage(depth))
        return np.clip(verdicts[:, :CHANCES], 0, 1)

    def match_chance(
        self, rules: Rules, away: int, other_away: int, *, after_crawford: bool = False
    ) -> float:
        """As a game begins, for the player who needs `away` points."""
        check_away(away, other_away)
        return match_chance(rules, away, other_away, after_crawford=after_crawford)

    def effective_pips(self, side: Side) -> EffectivePips:
        """Of one side of a race, such as `position.mover`. It is exact once all are home."""
        return effective_pips(side)

    def roll_out_plays(
        self,
        game: Game,
        plays: Iterable[Play],
        settings: RolloutSettings = _USUAL_ROLLOUT,
        executor: Executor | None = None,
        on_progress: OnProgress | None = None,
        *,
        log: RolloutLog | None = None,
    ) -> list[RolledOutPlay]:
        """Best first. `on_progress` is told the games played and the games expected."""
        candidates = list(dict.fromkeys(plays))
        if not candidates:
            raise EngineError("There is no play to roll out.")
        with self._rollout(game, settings, executor, on_progress, log) as rollout:
            _legal_plays(game, candidates)
            return rollout.of_plays(candidates)

    def roll_out_cube(
        self,
        game: Game,
        settings: RolloutSettings = _USUAL_ROLLOUT,
        executor: Executor | None = None,
        on_progress: OnProgress | None = None,
        *,
        log: RolloutLog | None = None,
    ) -> RolledOutCube:
        with self._rollout(game, settings, executor, on_progress, log) as rollout:
            return rollout.of_cube()

    @contextlib.contextmanager
    def _rollout(
        self,
        game: Game,
        settings: RolloutSettings,
        executor: Executor | None,
        on_progress: OnProgress | None,
        log: RolloutLog | None,
    ) -> Iterator[Rollout]:
        # Threads start only if they are given work.
        with ThreadPoolExecutor(self._threads, "rollout") as threads:
            yield Rollout(
                self._searcher,
                game,
                _unfinished(game),
                settings,
                executor or threads,
                on_progress,
                log or RolloutLog(),
            )

    def _deepest_verdicts(
        self, game: Game, situation: Situation, limit: Limit
    ) -> tuple[Array, int]:
        deadline, question = _deadline(limit), situation.question(0, boards_of([game.position]))
        if (solved := self._searcher.solved_cube(question)) is not None:
            return solved, limit.depth
        reached, *later = stages(limit)[-1 if deadline is None else 0 :]
        verdicts = self._searcher.verdicts(question, reached)
        with contextlib.suppress(OutOfTimeError):
            for stage in later:
                verdicts, reached = self._searcher.verdicts(question, stage, deadline), stage
        return verdicts, reached.plies


def _deadline(limit: Limit) -> float | None:
    return None if limit.seconds is None else time.monotonic() + limit.seconds


def _unfinished(game: Game, *, cubeful: bool = True) -> Situation:
    if game.position.is_over:
        raise EngineError("The game is over: one side has borne off every checker.")
    return Situation.of(game, cubeful=cubeful)


def _legal_plays(game: Game, named: list[Play]) -> tuple[Play, ...]:
    if game.dice is None:
        raise EngineError("The dice have not been rolled, so there is no play to judge.")
    plays = game.position.plays(game.dice)
    for play in named:
        if play not in plays:
            raise EngineError(f"{play} is not a play of {game.dice} in this position.")
    return plays
