"""A play made one step at a time, as a person makes it, with a reason for every refusal."""

from dataclasses import dataclass
from functools import cached_property

from barpoint.rules.position import Play, Position, moved, rearmost
from barpoint.rules.refusal import IllegalPlayError, Refusal
from barpoint.rules.roll import Roll
from barpoint.rules.step import BAR, CHECKERS, HOME, OFF, Step


@dataclass(frozen=True)
class PartialPlay:
    """Start with `PartialPlay(position, roll)`. Every step it allows leads to a legal play."""

    position: Position
    roll: Roll
    steps: tuple[Step, ...] = ()

    @cached_property
    def board(self) -> Position:
        """The checkers after the steps so far, still seen by the mover."""
        board = moved(self.position, [(step.source, step.target) for step in self.steps])
        if board is None:
            raise IllegalPlayError(Refusal.OTHER_POSITION)
        return board

    @cached_property
    def dice_left(self) -> tuple[int, ...]:
        """The numbers not yet played, the higher first, whether or not they can be."""
        dice = list(self.roll.dice)
        for step in self.steps:
            dice.remove(step.die)
        return tuple(dice)

    @cached_property
    def next_steps(self) -> tuple[Step, ...]:
        """Every legal next step: the higher die first, then from the rear."""
        return tuple(
            self._step(source, die)
            for die in dict.fromkeys(self.dice_left)
            for source in range(BAR, OFF, -1)
            if self.board.mover[source] and self.refusal(source, die) is None
        )

    @property
    def is_complete(self) -> bool:
        return not any(_can_play(self.board, die) for die in set(self.dice_left))

    def refusal(self, source: int, die: int) -> Refusal | None:
        """Why the checker on `source` may not move by `die` now, or None if it may."""
        if not self.dice_left:
            return Refusal.NO_DICE_LEFT
        if refusal := _refusal_on_board(self.board, source, die):
            return refusal
        if die not in self.dice_left:
            return Refusal.WRONG_DISTANCE
        # Only the first of two different dice can spoil the rest of a roll.
        if self.steps or self.roll.is_double:
            return None
        high, low = self.roll.high, self.roll.low
        if _leaves_a_play(self.board, source, die, high + low - die):
            return None
        # The last checker may leave at once, since both dice would come to the same (bar a hit).
        if self.board.mover[OFF] == CHECKERS - 1 and die >= source:
            hits_first = self._step(source, high + low - die).hit
            return Refusal.MUST_PLAY_BOTH if hits_first else None
        if _can_play_both(self.board, high, low) or _can_play_both(self.board, low, high):
            return Refusal.MUST_PLAY_BOTH
        if die == low and _can_play(self.board, high):
            return Refusal.MUST_PLAY_HIGHER
        return None

    def step(self, source: int, die: int) -> "PartialPlay":
        """Move the checker on `source` by `die`, or raise `IllegalPlayError`."""
        if refusal := self.refusal(source, die):
            raise IllegalPlayError(refusal)
        return PartialPlay(self.position, self.roll, (*self.steps, self._step(source, die)))

    def routes(self, source: int, target: int) -> tuple["PartialPlay", ...]:
        """The ways to take one checker to `target` with one die or more.

        There are two when the routes differ by a hit. Raises `IllegalPlayError` when there is none.
        """
        if not OFF <= target < source:
            raise IllegalPlayError(Refusal.WRONG_DIRECTION)
        if not self.dice_left:
            raise IllegalPlayError(Refusal.NO_DICE_LEFT)
        refusals: list[Refusal] = []
        for count in range(1, len(self.dice_left) + 1):
            found: dict[Position, PartialPlay] = {}
            # When either die bears the checker off, the lower comes first and keeps the higher.
            for dice in self.dice_left[::-1][:count], self.dice_left[:count]:
                if max(source - sum(dice), OFF) != target or sum(dice[:-1]) >= source:
                    continue
                try:
                    route = self
                    for index, die in enumerate(dice):
                        route = route.step(source - sum(dice[:index]), die)
                    found.setdefault(route.board, route)
                except IllegalPlayError as error:
                    refusals.append(error.refusal)
            if found:
                return tuple(found.values())
        raise IllegalPlayError(
            refusals[0]
            if refusals
            else _refusal_to_lift(self.board, source) or Refusal.WRONG_DISTANCE
        )

    def undo(self) -> "PartialPlay":
        """Take back the last step, if any."""
        return PartialPlay(self.position, self.roll, self.steps[:-1])

    def finish(self) -> Play:
        """The whole play, or `IllegalPlayError` while a die can still be played."""
        if not self.is_complete:
            raise IllegalPlayError(Refusal.PLAY_INCOMPLETE)
        return Play(self.position, self.roll, self.steps, self.board.flipped())

    def _step(self, source: int, die: int) -> Step:
        target = max(source - die, OFF)
        return Step(source, target, die, target != OFF and self.board.opponent[BAR - target] == 1)


def _refusal_to_lift(board: Position, source: int) -> Refusal | None:
    if not (OFF < source <= BAR and board.mover[source]):
        return Refusal.NO_CHECKER
    if board.mover[BAR] and source != BAR:
        return Refusal.ENTER_FIRST
    return None


def _refusal_on_board(board: Position, source: int, die: int) -> Refusal | None:
    """What forbids this step by itself, whatever the other die."""
    if refusal := _refusal_to_lift(board, source):
        return refusal
    if not 1 <= die <= 6:
        return Refusal.WRONG_DISTANCE
    if source > die:
        if board.opponent[BAR - source + die] > 1:
            return Refusal.ENTRY_BLOCKED if source == BAR else Refusal.BLOCKED
    elif rearmost(board.mover) > HOME:
        return Refusal.NOT_ALL_HOME
    elif die > source and source < rearmost(board.mover):
        return Refusal.HIGHER_POINT_FIRST
    return None


def _sources(board: Position) -> list[int]:
    return [point for point in range(BAR, OFF, -1) if board.mover[point]]


def _can_play(board: Position, die: int) -> bool:
    return any(_refusal_on_board(board, source, die) is None for source in _sources(board))


def _leaves_a_play(board: Position, source: int, die: int, other_die: int) -> bool:
    after = moved(board, [(source, max(source - die, OFF))])
    return after is not None and _can_play(after, other_die)


def _can_play_both(board: Position, first: int, second: int) -> bool:
    return any(
        _refusal_on_board(board, source, first) is None
        and _leaves_a_play(board, source, first, second)
        for source in _sources(board)
    )


def step_graph(position: Position, roll: Roll) -> list[list[tuple[int, int, int | Refusal]]]:
    """Every partial play at once, for a board that must answer a touch without asking.

    Node 0 is the start. A node lists `(source, die, outcome)` for each point held and each die
    left. The outcome is a refusal, the index of the next node, or 0 when the play is complete.
    """
    start = PartialPlay(position, roll)
    states = [(position, roll.dice)]
    indexes: dict[tuple[Position, tuple[int, ...]], int] = {}
    nodes: list[list[tuple[int, int, int | Refusal]]] = []
    for board, dice in states:
        node: list[tuple[int, int, int | Refusal]] = []
        for die in dict.fromkeys(dice):
            rest = dice[1:] if die == dice[0] else dice[:1]
            for source in _sources(board):
                refusal = (
                    _refusal_on_board(board, source, die) if nodes else start.refusal(source, die)
                )
                if refusal or not rest:
                    node.append((source, die, refusal or 0))
                    continue
                after = moved(board, [(source, max(source - die, OFF))])
                assert after
                if (state := (after, rest)) not in indexes:
                    indexes[state] = len(states) if _can_play(after, rest[0]) else 0
                    states += [state] if indexes[state] else []
                node.append((source, die, indexes[state]))
        nodes.append(node)
    return nodes
