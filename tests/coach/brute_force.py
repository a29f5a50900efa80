"""Board facts worked out the slow way, from the plain rules alone."""

from functools import cached_property

from barpoint import Crawford, Position, Roll
from barpoint.evaluation import Limit

THROWS = [Roll(first, second) for first in range(1, 7) for second in range(1, 7)]


class Seen:
    """A board as the mover of `position` sees it, with every point in that side's numbering."""

    def __init__(self, position):
        self.position = position
        self.mine = position.mover
        self.theirs = position.opponent[::-1]  # Index 0 is their bar, and 25 is borne off.
        self.pips, self.their_pips = position.pips
        self.lead = self.their_pips - self.pips
        self.points = {p for p in range(1, 25) if self.mine[p] > 1}
        self.blots = {p for p in range(1, 25) if self.mine[p] == 1}
        self.home = len(self.points & set(range(1, 7)))
        self.checkers = [p for p in range(1, 26) for _ in range(self.mine[p])]
        self.their_checkers = [p for p in range(25) for _ in range(self.theirs[p])]

    @cached_property
    def other(self):
        return Seen(self.position.flipped())

    @cached_property
    def plays(self):
        return {roll: self.position.plays(roll) for roll in Roll.ALL}

    def rolls(self, test, quantifier=any):
        """Of the 36 throws, those with any (or only) plays that pass the test."""
        return sum(map(self.named(test, quantifier).__contains__, THROWS))

    def named(self, test, quantifier=any):
        """The same as a set of rolls."""
        return {roll for roll, plays in self.plays.items() if quantifier(map(test, plays))}

    def hitting(self, points):
        return self.rolls(lambda play: any(s.hit and s.target in points for s in play.steps))

    def making(self, points, spares_only=True):
        # To close the board, any outside point may go.
        limit = 0 if not spares_only else 7 if self.home >= 5 else 13
        kept = [p for p in self.points if p < limit]
        return self.rolls(
            lambda play: (
                any(play.result.opponent[p] > 1 for p in points)
                and all(play.result.opponent[p] > 1 for p in kept)
            )
        )

    def running(self, line=19):
        return self.rolls(lambda play: any(s.source >= line > s.target for s in play.steps))

    def bearing_off(self, checkers):
        return self.rolls(lambda play: sum(s.target == 0 for s in play.steps) >= checkers)

    @staticmethod
    def is_exposed_by(play):
        after = Seen(play.result.flipped())
        return any(blot > min(after.their_checkers) for blot in after.blots)

    def forced_blots(self):
        return self.rolls(self.is_exposed_by, all)

    def shots(self, points=range(1, 25)):
        return self.other.hitting([25 - p for p in points])

    def beyond(self, line):
        return sum(checker >= line for checker in self.checkers)

    @property
    def row(self):
        """My longest row of points on my side that one of their checkers has yet to reach."""
        rows = [
            range(low, high + 1)
            for low in range(min(self.their_checkers) + 1, 13)
            for high in range(12, low - 1, -1)
            if set(range(low, high + 1)) <= self.points
        ]
        return max(rows, key=lambda row: (len(row), row.start), default=range(0))


class Played(Seen):
    """The board after a play, seen by the side that made it."""

    def __init__(self, engine, game, ranked):
        play = ranked.play
        super().__init__(play.result.flipped())
        self.before = Seen(Position(play.position.mover, play.position.opponent))
        self.ranked, self.steps = ranked, play.steps
        self._engine, self._after = engine, game.play(play)
        sides = game.turn, game.turn.opponent
        self.away = game.length and [game.length - game.score[color] for color in sides]
        self.present_cube = game.cube.value
        # After the Crawford game the trailer doubles at once.
        self.cube = max(game.cube.value, 1 + (game.crawford is Crawford.AFTER))
        self.hits = [p for p in range(1, 25) if self.before.theirs[p] > self.theirs[p]]
        self.made = self.points - self.before.points
        self.chances = ranked.evaluation.chances
        self.equity = ranked.evaluation.equity

    def reply(self, roll):
        """The opponent's equity after their best play of a roll."""
        ranked = self._engine.rank_plays(self._after.roll(roll), Limit(plies=0))
        return ranked[0].evaluation.equity

    def gained(self, point):
        return self.mine[point] > self.before.mine[point]
