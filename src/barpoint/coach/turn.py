"""What a side could do with each of its 21 rolls, and what the engine thinks that is worth."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from barpoint import Game, Roll
from barpoint.coach.board import BAR, THEIR_HOME, Board
from barpoint.evaluation import Evaluator

# One truth value for each result of each roll.
Mask = NDArray[np.bool_]
Rolls = tuple[Roll, ...]

_WAYS = np.array([roll.ways for roll in Roll.ALL])


class Turn:
    """Every legal result of every roll of the side on roll, in that side's numbering."""

    def __init__(self, engine: Evaluator, game: Game) -> None:
        outcomes = engine.outcomes(game)
        by_roll = [outcomes[roll] for roll in Roll.ALL]
        boards = np.concatenate([each.boards for each in by_roll])
        self.board = Board.of(game.position)
        self.mine = boards[:, 0]
        self._theirs = boards[:, 1]
        self._equities = np.concatenate([each.equities for each in by_roll])
        self._starts = np.cumsum([0] + [len(each.equities) for each in by_roll[:-1]])
        self._best = np.maximum.reduceat(self._equities, self._starts)

    def can(self, mask: Mask) -> Rolls:
        """The rolls with at least one such result."""
        return _rolls(np.logical_or.reduceat(mask, self._starts))

    def must(self, mask: Mask) -> Rolls:
        """The rolls with no other kind of result."""
        return _rolls(np.logical_and.reduceat(mask, self._starts))

    def worth(self, mask: Mask) -> float:
        """The equity that the side would lose if these results were forbidden."""
        otherwise = np.maximum.reduceat(np.where(mask, -np.inf, self._equities), self._starts)
        free = np.isfinite(otherwise)
        if not free.any():
            return 0.0
        # A roll with no other play is compared with what the remaining rolls achieve.
        otherwise[~free] = np.average(otherwise[free], weights=_WAYS[free])
        return float(np.maximum(self._best - otherwise, 0) @ _WAYS) / 36

    def cost(self, rolls: Rolls) -> float:
        """The equity that the side would gain if these rolls were as good as its others."""
        chosen = np.array([roll in rolls for roll in Roll.ALL])
        if chosen.all() or not chosen.any():
            return 0.0
        others = np.average(self._best[~chosen], weights=_WAYS[~chosen])
        return float((others - self._best[chosen]) @ _WAYS[chosen]) / 36

    def equity(self, roll: Roll) -> float:
        """After the engine's play of this roll."""
        return float(self._best[Roll.ALL.index(roll)])

    def best_results(self) -> Iterator[tuple[Roll, Board]]:
        """The board after the engine's play of each roll."""
        ends = [*self._starts[1:], len(self._equities)]
        for roll, start, end in zip(Roll.ALL, self._starts, ends, strict=True):
            best = start + self._equities[start:end].argmax()
            yield roll, Board(tuple(self.mine[best].tolist()), tuple(self._theirs[best].tolist()))

    def hits(self, points: tuple[int, ...]) -> Mask:
        """Results that hit one of the blots on these points."""
        return np.asarray((self._theirs[:, [BAR - point for point in points]] == 0).any(axis=1))

    def makes(self, points: tuple[int, ...]) -> Mask:
        """Results that hold one of these points."""
        return np.asarray((self.mine[:, list(points)] >= 2).any(axis=1))

    def makes_with_spares(self, points: tuple[int, ...]) -> Mask:
        """Results that make one of these points and give up none that is worth keeping."""
        held = list(self.board.kept_points)
        return np.asarray(self.makes(points) & (self.mine[:, held] >= 2).all(axis=1))

    def escapes(self, beyond: int = THEIR_HOME.start) -> Mask:
        """Results that bring a checker past this point: by default, out of the other's home."""
        return np.asarray(self.mine[:, beyond:].sum(axis=1) < sum(self.board.mine[beyond:]))

    def exposes(self) -> Mask:
        """Results with a blot in front of the other side's rearmost checker."""
        behind = self._theirs[:, ::-1].cumsum(axis=1) > 0
        return np.asarray(((self.mine == 1) & behind)[:, 1:BAR].any(axis=1))

    def breaks_home(self) -> Mask:
        """Results with fewer home points than now."""
        return np.asarray((self.mine[:, 1:7] >= 2).sum(axis=1) < len(self.board.home_points))

    def gives_up(self, points: tuple[int, ...]) -> Mask:
        """Results that no longer hold all of these points."""
        return np.asarray((self.mine[:, list(points)] < 2).any(axis=1))

    def bears_off(self, checkers: int) -> Mask:
        """Results that bear off at least this many more checkers."""
        return np.asarray(self.mine[:, 0] >= self.board.mine[0] + checkers)


def _rolls(chosen: Mask) -> Rolls:
    return tuple(roll for roll, is_chosen in zip(Roll.ALL, chosen, strict=True) if is_chosen)
