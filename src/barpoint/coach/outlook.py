"""One candidate play, and everything that the coach may want to know about its result."""

from dataclasses import replace
from functools import cached_property

from barpoint import Game, Position
from barpoint.coach.board import BACK, BAR, HOME, THEIR_HOME, Board, mirrored
from barpoint.coach.plans import WAITING, Plan, plan_of
from barpoint.coach.turn import Rolls, Turn
from barpoint.evaluation import Evaluator, Limit, RankedPlay

# About what a pip is worth. What-if boards are corrected by it, to leave the worth of their shape.
PIP = 0.007


class Outlook:
    """`before` and `board` are both seen by the side that makes the play."""

    def __init__(self, engine: Evaluator, game: Game, ranked: RankedPlay) -> None:
        self.game = game
        self.play = ranked.play
        self.chances = ranked.evaluation.chances
        self.before = Board.of(game.position)
        self.board = Board.of(ranked.play.result).other
        self._engine = engine

    @cached_property
    def hits(self) -> tuple[int, ...]:
        return tuple(sorted(step.target for step in self.play.steps if step.hit))

    @property
    def made(self) -> frozenset[int]:
        return self.board.points - self.before.points

    @property
    def arrivals(self) -> tuple[int, ...]:
        """The points that gained a checker."""
        return tuple(p for p in range(1, BAR) if self.board.mine[p] > self.before.mine[p])

    def destination(self, source: int) -> int:
        """Where a checker that leaves this point ends up."""
        for step in sorted(self.play.steps, key=lambda step: -step.source):
            if step.source == source:
                source = step.target
        return source

    @cached_property
    def reply(self) -> Turn:
        """The opponent's coming turn, in the opponent's numbering."""
        return Turn(self._engine, self._opponent_on_roll(self.board))

    @cached_property
    def follow_up(self) -> Turn:
        """The next turn of the side that plays, if the opponent's checkers stay where they are."""
        position = Position(self.board.mine, self.board.theirs)
        return Turn(self._engine, replace(self.game, position=position, dice=None))

    def shots(self, blots: tuple[int, ...]) -> Rolls:
        """The opponent's rolls that can hit one of these blots."""
        return self.reply.can(self.reply.hits(mirrored(blots)))

    def risk(self, blots: tuple[int, ...]) -> float:
        """The equity that those shots cost."""
        return self.reply.worth(self.reply.hits(mirrored(blots)))

    @cached_property
    def exposed(self) -> tuple[int, ...]:
        """The blots that some roll can hit."""
        return tuple(blot for blot in self.board.blots if self.shots((blot,)))

    @property
    def loose(self) -> tuple[int, ...]:
        """The same outside their home board, where a hit costs more than a few pips."""
        return tuple(blot for blot in self.exposed if blot not in THEIR_HOME)

    @property
    def back_risk(self) -> float:
        """The equity that hits on my back checkers cost."""
        return self.risk(tuple(blot for blot in self.exposed if blot in BACK))

    @cached_property
    def plan(self) -> Plan:
        """The plan before the play, unless the play begins another."""
        after = plan_of(self.board)
        begins = self.hits and (
            after is Plan.CONTAINMENT or (after is Plan.BLITZ and self.hits[0] in HOME)
        )
        is_home = (
            after is Plan.BRINGING_HOME and self.before.rearmost < BACK.start and not self.hits
        )
        is_back = after is Plan.BACK_GAME and not self.hits
        return after if begins or is_home or is_back else plan_of(self.before)

    @property
    def ends_plan(self) -> bool:
        """Whether the play gets the anchor or the hit that was hoped for, or gives up hope."""
        if self.plan is Plan.UNDER_ATTACK:
            return bool(self.board.anchors)
        if self.hits:
            return self.plan in (Plan.ACE_POINT, Plan.LATE_SHOT)
        return self.plan in (*WAITING, Plan.CONTAINMENT) and not self.board.contact

    def worth_over(self, what_if: Board) -> float:
        """How much better the result is than a what-if board, apart from my own pips."""
        pips = PIP * (what_if.pips - self.board.pips)
        return self._equity - self._equity_of(what_if) - pips

    @cached_property
    def _equity(self) -> float:
        return self._equity_of(self.board)

    def _equity_of(self, board: Board) -> float:
        return -self._engine.evaluate(self._opponent_on_roll(board), Limit(plies=0)).equity

    def _opponent_on_roll(self, board: Board) -> Game:
        position = Position(board.theirs, board.mine)
        return replace(self.game, position=position, turn=self.game.turn.opponent, dice=None)
