"""The rules of moving, one step at a time, with a reason for every refusal.

`generator` reaches the same plays by another way, and the tests hold the two against each other.
"""

from typing import NamedTuple

from barpoint.rules.refusal import IllegalPlayError, Refusal
from barpoint.rules.step import BAR, CHECKERS, HOME, OFF, STEPS, Side, Step, rearmost


def obstacle(opponent: Side, last: int, source: int, die: int) -> Refusal | None:
    """What stops a checker on `source`, when the mover's rearmost is on `last`."""
    if last == BAR != source:
        return Refusal.ENTER_FIRST
    if source > die:
        if opponent[BAR - source + die] > 1:
            return Refusal.ENTRY_BLOCKED if source == BAR else Refusal.BLOCKED
    elif last > HOME:
        return Refusal.NOT_ALL_HOME
    elif die > source and source < last:
        return Refusal.HIGHER_POINT_FIRST
    return None


class Turn(NamedTuple):
    """A turn under way, seen by the mover."""

    mover: Side
    opponent: Side
    dice: tuple[int, ...]
    """The numbers not yet played, the higher first."""
    steps: tuple[Step, ...] = ()

    @property
    def sources(self) -> list[int]:
        """The points that the mover holds, from the rear."""
        mover = self.mover
        return [point for point in range(BAR, OFF, -1) if mover[point]]

    @property
    def is_complete(self) -> bool:
        return not any(map(self._can_play, set(self.dice)))

    def refusal(self, source: int, die: int) -> Refusal | None:
        """Why the checker on `source` may not move by `die` now, or None if it may."""
        if not self.dice:
            return Refusal.NO_DICE_LEFT
        if refusal := self._refusal_on_board(source, die):
            return refusal
        if die not in self.dice:
            return Refusal.WRONG_DISTANCE
        # Only the first of two different dice can spoil the rest of a roll.
        high, low = self.dice[0], self.dice[-1]
        if high == low or not self.after(source, die).is_complete:
            return None
        # The last checker may leave at once, since both dice would come to the same (bar a hit).
        if self.mover[OFF] == CHECKERS - 1 and die >= source:
            hits_first = self.after(source, high + low - die).steps[-1].hit
            return Refusal.MUST_PLAY_BOTH if hits_first else None
        if self._can_play_both(high) or self._can_play_both(low):
            return Refusal.MUST_PLAY_BOTH
        if die == low and self._can_play(high):
            return Refusal.MUST_PLAY_HIGHER
        return None

    def step(self, source: int, die: int) -> "Turn":
        if refusal := self.refusal(source, die):
            raise IllegalPlayError(refusal)
        return self.after(source, die)

    def after(self, source: int, die: int) -> "Turn":
        """Take a step that is known to be open."""
        before, opponent, dice, steps = self
        target = source - die if source > die else OFF
        mover = list(before)
        mover[source] -= 1
        mover[target] += 1
        if hit := target != OFF and opponent[BAR - target] == 1:
            struck = list(opponent)
            struck[BAR - target] = 0
            struck[BAR] += 1
            opponent = tuple(struck)
        rest = dice[1:] if die == dice[0] else dice[:1]
        return Turn(tuple(mover), opponent, rest, (*steps, STEPS[die][source][hit]))

    def routes(self, source: int, target: int) -> tuple["Turn", ...]:
        """The ways to take one checker to `target`: two when they differ by a hit."""
        if not OFF <= target < source:
            raise IllegalPlayError(Refusal.WRONG_DIRECTION)
        if not self.dice:
            raise IllegalPlayError(Refusal.NO_DICE_LEFT)
        refusals: list[Refusal] = []
        for count in range(1, len(self.dice) + 1):
            found: dict[Side, Turn] = {}
            # When either die bears the checker off, the lower comes first and keeps the higher.
            for dice in self.dice[::-1][:count], self.dice[:count]:
                if max(source - sum(dice), OFF) != target or sum(dice[:-1]) >= source:
                    continue
                try:
                    route = self
                    for index, die in enumerate(dice):
                        route = route.step(source - sum(dice[:index]), die)
                    found.setdefault(route.opponent, route)
                except IllegalPlayError as error:
                    refusals.append(error.refusal)
            if found:
                return tuple(found.values())
        raise IllegalPlayError(
            refusals[0] if refusals else self._refusal_to_lift(source) or Refusal.WRONG_DISTANCE
        )

    def _refusal_to_lift(self, source: int) -> Refusal | None:
        if not (OFF < source <= BAR and self.mover[source]):
            return Refusal.NO_CHECKER
        if source != BAR and self.mover[BAR]:
            return Refusal.ENTER_FIRST
        return None

    def _refusal_on_board(self, source: int, die: int) -> Refusal | None:
        """What forbids this step by itself, whatever the other die."""
        if refusal := self._refusal_to_lift(source):
            return refusal
        if not 1 <= die <= 6:
            return Refusal.WRONG_DISTANCE
        # The rearmost checker matters only for bearing off, and finding it takes time.
        last = source if source > die else rearmost(self.mover)
        return obstacle(self.opponent, last, source, die)

    def _can_play(self, die: int) -> bool:
        mover = self.mover
        for source in range(BAR, OFF, -1):
            if mover[source] and self._refusal_on_board(source, die) is None:
                return True
        return False

    def _can_play_both(self, first: int) -> bool:
        return any(
            self._refusal_on_board(source, first) is None
            and not self.after(source, first).is_complete
            for source in self.sources
        )
