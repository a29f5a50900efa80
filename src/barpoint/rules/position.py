"""Where the checkers stand, and the plays that lead from one position to the next."""

import base64
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import accumulate
from typing import ClassVar

import barpoint.rules.picture as picture
from barpoint.rules.color import Color
from barpoint.rules.generator import outcomes
from barpoint.rules.notation import read_hops, write_steps
from barpoint.rules.refusal import AmbiguousPlayError, IllegalPlayError, Refusal, SetupError
from barpoint.rules.roll import Roll
from barpoint.rules.step import BAR, CHECKERS, OFF, Side, Step, rearmost
from barpoint.rules.stepping import Turn


@dataclass(frozen=True, slots=True, repr=False)
class Position:
    """The checkers, seen by the player on roll.

    Each side is 26 counts in its own numbering: index 0 is borne off, 1 to 24 are the points and 25
    is the bar. The mover's point n is the opponent's 25 - n.
    """

    mover: Side
    opponent: Side

    START: ClassVar["Position"]
    NACKGAMMON: ClassVar["Position"]

    def __post_init__(self) -> None:
        for name, who in ("mover", "The player on roll"), ("opponent", "The opponent"):
            side = tuple(map(int, getattr(self, name)))
            object.__setattr__(self, name, side)
            if len(side) != 26:
                raise SetupError(f"A side is 26 counts, not {len(side)}.")
            if sum(side[1:]) > CHECKERS:
                raise SetupError(f"{who} has {sum(side[1:])} checkers; a side has only 15.")
            if min(side) < 0 or sum(side) != CHECKERS:
                raise SetupError(f"{who} must have 15 checkers, counting those borne off.")
        for point in range(1, BAR):
            if self.mover[point] and self.opponent[BAR - point]:
                raise SetupError(f"Both sides have checkers on the mover's {point}-point.")
        if self.mover[OFF] == self.opponent[OFF] == CHECKERS:
            raise SetupError("The board is empty.")

    @staticmethod
    def from_points(mover: Mapping[int, int], opponent: Mapping[int, int]) -> "Position":
        """From `{point: checkers}` in each side's own numbering; the rest are borne off."""

        def side(points: Mapping[int, int]) -> Side:
            if stray := set(points) - set(range(1, BAR + 1)):
                raise SetupError(f"Points run from 1 to 24, and 25 is the bar, not {min(stray)}.")
            counts = [points.get(point, 0) for point in range(1, BAR + 1)]
            return (CHECKERS - sum(counts), *counts)

        return Position(side(mover), side(opponent))

    @staticmethod
    def from_id(position_id: str) -> "Position":
        """From a GNU Backgammon Position ID."""
        text = position_id.strip()
        if not re.fullmatch(r"[A-Za-z0-9+/]{14}", text):
            raise SetupError(f"A Position ID is 14 letters, digits, + or /, not {text[:40]!r}.")
        bits = f"{int.from_bytes(base64.b64decode(text + '=='), 'little'):080b}"[::-1]
        counts = [len(run) for run in bits.split("0")]
        if len(counts) <= 50 or any(counts[50:]):
            raise SetupError(f"The Position ID {text} holds more checkers than two sides have.")
        return Position.from_points(
            dict(enumerate(counts[25:50], 1)), dict(enumerate(counts[:25], 1))
        )

    @property
    def id(self) -> str:
        """The GNU Backgammon Position ID."""
        bits = "0".join("1" * count for count in self.opponent[1:] + self.mover[1:])
        return base64.b64encode(int(bits[::-1], 2).to_bytes(10, "little")).decode()[:14]

    @property
    def pips(self) -> tuple[int, int]:
        """The mover's pip count, then the opponent's."""
        # Each point is passed by the checkers on it and behind it.
        return sum(accumulate(self.mover[:OFF:-1])), sum(accumulate(self.opponent[:OFF:-1]))

    @property
    def is_race(self) -> bool:
        """The sides have passed each other, so that nothing can be hit any more."""
        return rearmost(self.mover) + rearmost(self.opponent) < BAR or self.is_over

    @property
    def is_over(self) -> bool:
        """One side has borne off every checker."""
        return CHECKERS in (self.mover[OFF], self.opponent[OFF])

    def flipped(self) -> "Position":
        """The same checkers with the opponent on roll."""
        return unchecked_position(self.opponent, self.mover)

    def plays(self, roll: Roll) -> tuple["Play", ...]:
        """One play for each legal result. With no legal play, one play without steps."""
        return tuple(
            [
                Play(self, roll, steps, unchecked_position(opponent, mover))
                for steps, mover, opponent in outcomes(self.mover, self.opponent, roll)
            ]
        )

    def after(self, play: "Play") -> "Position":
        """The position after one of this position's plays, with the opponent on roll."""
        if play.position != self:
            raise IllegalPlayError(Refusal.OTHER_POSITION)
        return play.result

    def __repr__(self) -> str:
        return f"Position.from_id({self.id!r})"

    def _repr_svg_(self) -> str:
        """How a notebook shows it, with the player on roll as White."""
        board, (mine, theirs) = picture.checkers(self.mover, self.opponent, Color.WHITE), self.pips
        return picture.framed(board, f"Opponent: {theirs} pips", f"On roll: {mine} pips")


class _Checkable:
    __slots__ = ("_is_checked",)  # Not a field, so that no constructor or copy carries it.


@dataclass(frozen=True, slots=True, repr=False)
class Play(_Checkable):
    """A whole turn's steps. Plays from one position are equal when their results are.

    Get one from `Position.plays`, `Play.parse`, `Play.from_steps` or `PartialPlay.finish`.
    """

    position: Position
    roll: Roll = field(compare=False)
    steps: tuple[Step, ...] = field(compare=False)
    result: Position
    """The position afterwards, with the opponent on roll."""

    @staticmethod
    def parse(text: str, position: Position, roll: Roll) -> "Play":
        """Read notation such as `bar/22 13/7*/5 8/5(2) 6/off`; hits need no `*`."""
        hops = read_hops(text)
        if any(target >= source for source, target in hops):
            raise IllegalPlayError(Refusal.WRONG_DIRECTION)
        hops.sort(reverse=True)
        if written := moved(position, hops):
            fitting = [
                Play(position, roll, steps, unchecked_position(opponent, mover))
                for steps, mover, opponent in outcomes(position.mover, position.opponent, roll)
                if mover == written.mover and all(map(int.__le__, opponent[:BAR], written.opponent))
            ]
            # `11/7` means the route without a hit where there is one.
            for play in fitting:
                if len(fitting) == 1 or play.result.flipped() == written:
                    return play
            if fitting:
                raise AmbiguousPlayError(f"{text} could be {' or '.join(map(str, fitting))}.")
        # Walking through the hops finds the first rule that they break.
        turn = Turn(position.mover, position.opponent, roll.dice)
        for source, target in hops:
            turn = turn.routes(source, target)[0]
        return finished_play(position, roll, turn)

    @staticmethod
    def from_steps(steps: Iterable[tuple[int, int]], position: Position, roll: Roll) -> "Play":
        """From a `(source, die)` pair for each step, in the order played."""
        turn = Turn(position.mover, position.opponent, roll.dice)
        for source, die in steps:
            turn = turn.step(source, die)
        return finished_play(position, roll, turn)

    def __str__(self) -> str:
        """Standard notation; empty when there is no legal play."""
        return write_steps(self.steps)

    def __repr__(self) -> str:
        return f"<Play {self.roll}: {str(self) or 'no legal play'}>"


def finished_play(position: Position, roll: Roll, turn: Turn) -> Play:
    if turn.dice and not turn.is_complete:
        raise IllegalPlayError(Refusal.PLAY_INCOMPLETE)
    play = Play(position, roll, turn.steps, unchecked_position(turn.opponent, turn.mover))
    object.__setattr__(play, "_is_checked", True)
    return play


def checked_result(play: Play) -> Position:
    """Anybody can construct a play, so its steps are walked, unless they just have been."""
    if getattr(play, "_is_checked", False):
        return play.result
    steps = [(step.source, step.die) for step in play.steps]
    return Play.from_steps(steps, play.position, play.roll).result


def unchecked_position(mover: Side, opponent: Side) -> Position:
    """A position whose sides are already known to be sound."""
    position = object.__new__(Position)
    object.__setattr__(position, "mover", mover)
    object.__setattr__(position, "opponent", opponent)
    return position


def moved(position: Position, hops: Iterable[tuple[int, int]]) -> Position | None:
    """The board after `(source, target)` hops, whatever the dice, still seen by the mover.

    None when a hop has no checker to move or ends on the opponent's point.
    """
    mover, opponent = list(position.mover), list(position.opponent)
    for source, target in hops:
        if not (OFF < source <= BAR and OFF <= target < BAR and mover[source]):
            return None
        mover[source] -= 1
        mover[target] += 1
        if target != OFF and (opposing := opponent[BAR - target]):
            if opposing > 1:
                return None
            opponent[BAR - target] = 0
            opponent[BAR] += 1
    return unchecked_position(tuple(mover), tuple(opponent))


_OPENING_POINTS = {24: 2, 13: 5, 8: 3, 6: 5}
Position.START = Position.from_points(_OPENING_POINTS, _OPENING_POINTS)
_NACKGAMMON_POINTS = {24: 2, 23: 2, 13: 4, 8: 3, 6: 4}
Position.NACKGAMMON = Position.from_points(_NACKGAMMON_POINTS, _NACKGAMMON_POINTS)
