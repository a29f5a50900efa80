"""A play made one step at a time, as a person makes it."""

from dataclasses import dataclass
from functools import cached_property

from barpoint.rules.position import Play, Position, finished_play, moved, unchecked_position
from barpoint.rules.refusal import IllegalPlayError, Refusal
from barpoint.rules.roll import Roll
from barpoint.rules.step import Step
from barpoint.rules.stepping import Turn


@dataclass(frozen=True)
class PartialPlay:
    """Start with `PartialPlay(position, roll)`. Every step it allows leads to a legal play."""

    position: Position
    roll: Roll
    steps: tuple[Step, ...] = ()

    @property
    def board(self) -> Position:
        """The checkers after the steps so far, still seen by the mover."""
        return unchecked_position(self._turn.mover, self._turn.opponent)

    @property
    def dice_left(self) -> tuple[int, ...]:
        """The numbers not yet played, the higher first, whether or not they can be."""
        return self._turn.dice

    @cached_property
    def next_steps(self) -> tuple[Step, ...]:
        """Every legal next step: the higher die first, then from the rear."""
        turn = self._turn
        return tuple(
            turn.after(source, die).steps[-1]
            for die in dict.fromkeys(turn.dice)
            for source in turn.sources
            if turn.refusal(source, die) is None
        )

    @property
    def is_complete(self) -> bool:
        return self._turn.is_complete

    def refusal(self, source: int, die: int) -> Refusal | None:
        """Why the checker on `source` may not move by `die` now, or None if it may."""
        return self._turn.refusal(source, die)

    def step(self, source: int, die: int) -> "PartialPlay":
        """Move the checker on `source` by `die`, or raise `IllegalPlayError`."""
        return PartialPlay(self.position, self.roll, self._turn.step(source, die).steps)

    def routes(self, source: int, target: int) -> tuple["PartialPlay", ...]:
        """The ways to take one checker to `target` with one die or more.

        There are two when the routes differ by a hit. Raises `IllegalPlayError` when there is none.
        """
        routes = self._turn.routes(source, target)
        return tuple(PartialPlay(self.position, self.roll, route.steps) for route in routes)

    def undo(self) -> "PartialPlay":
        """Take back the last step, if any."""
        return PartialPlay(self.position, self.roll, self.steps[:-1])

    def finish(self) -> Play:
        """The whole play, or `IllegalPlayError` while a die can still be played."""
        return finished_play(self.position, self.roll, self._turn)

    @cached_property
    def _turn(self) -> Turn:
        board = moved(self.position, [(step.source, step.target) for step in self.steps])
        if board is None:
            raise IllegalPlayError(Refusal.OTHER_POSITION)
        dice = list(self.roll.dice)
        for step in self.steps:
            dice.remove(step.die)
        return Turn(board.mover, board.opponent, tuple(dice), self.steps)
