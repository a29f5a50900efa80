"""One step of a lesson: a board, a few sentences and something to do."""

from dataclasses import replace
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from barpoint.course.fields import Point, Table, Text
from barpoint.errors import BarpointError
from barpoint.evaluation import CubeChoice
from barpoint.rules import (
    BAR,
    OFF,
    ByColor,
    Color,
    Crawford,
    Cube,
    Game,
    Play,
    Position,
    Roll,
    Rules,
)

LEARNER = Color.WHITE


def _read_stacks(text: Any) -> dict[int, int]:
    """`24:2 bar:1 off:12` as `{24: 2, BAR: 1, OFF: 12}`."""
    places = {"bar": BAR, "off": OFF, **{str(point): point for point in range(1, BAR)}}
    stacks = {}
    for word in str(text).split():
        name, _, count = word.partition(":")
        if name not in places or not count.isdecimal() or places[name] in stacks:
            raise ValueError(f"{word!r} is not a new stack such as 24:2, bar:1 or off:12")
        stacks[places[name]] = int(count)
    return stacks


Stacks = Annotated[dict[int, int], BeforeValidator(_read_stacks)]


class CubeSetting(Table):
    value: int
    owner: Literal["you", "them"]


class Score(Table):
    length: int
    you: int
    them: int
    crawford: Crawford = Crawford.BEFORE


class Scene(Table):
    """What every step shows."""

    text: Text
    ask: Text
    you: Stacks = Field({24: 2, 13: 5, 8: 3, 6: 5})
    them: Stacks = Field({1: 2, 12: 5, 17: 3, 19: 5})
    dice: Annotated[str, Field(pattern="^[1-6]{2}$")] | None = None
    first_throw: bool = False
    """The dice are drawn as one for each player."""
    cube: CubeSetting | None = None
    match: Score | None = None
    jacoby: bool = False
    marks: tuple[Point, ...] = ()
    path: tuple[Point, ...] = ()
    """Arrows lead from each of these points to the next."""

    @property
    def sides(self) -> ByColor[tuple[int, ...]]:
        """Each side's 26 counts in its own numbering. Unlike a position, it may be empty."""
        theirs = [OFF, *range(24, 0, -1), BAR]
        return ByColor(
            tuple(self.you.get(place, 0) for place in range(26)),
            tuple(self.them.get(place, 0) for place in theirs),
        )

    @property
    def roll(self) -> Roll | None:
        return Roll(*map(int, self.dice)) if self.dice else None

    @property
    def has_cube(self) -> bool:
        return self.cube is not None

    @property
    def game(self) -> Game:
        """With the learner to act. Gammons count, and there is no cube unless the step has one."""
        owners = {"you": LEARNER, "them": LEARNER.opponent}
        return Game(
            Position(*self.sides),
            LEARNER,
            self.roll,
            cube=Cube(self.cube.value, owners[self.cube.owner]) if self.cube else Cube(),
            score=ByColor(self.match.you, self.match.them) if self.match else ByColor(0, 0),
            length=self.match.length if self.match else None,
            crawford=self.match.crawford if self.match else Crawford.BEFORE,
            rules=Rules(cube=self.has_cube, jacoby=self.jacoby),
        )

    @model_validator(mode="after")
    def _follows_the_rules(self) -> Self:
        try:
            self._check()
        except BarpointError as error:
            raise ValueError(str(error)) from None
        return self

    def _check(self) -> None:
        if self.game.result:
            raise ValueError("the game is already over")


class Task(Scene):
    hint: Text
    """The answer to a wrong try that has none of its own."""
    done: Text


class WrongPoint(Table):
    at: tuple[Point, ...]
    say: Text


class TapStep(Task):
    task: Literal["tap"]
    answers: tuple[Point, ...] = Field(min_length=1)
    every: bool = False
    """All the answers must be tapped, and not just one of them."""
    miss: tuple[WrongPoint, ...] = ()


class PlaceStep(Task):
    task: Literal["place"]
    side: Literal["you", "them"] = "you"
    put: Stacks
    miss: tuple[WrongPoint, ...] = ()

    def _check(self) -> None:
        if sum(self.put.values()) > getattr(self, self.side).get(OFF, 0):
            raise ValueError("the checkers to put must be off the board")


class WrongPlay(Table):
    plays: tuple[str, ...] = ()
    sources: tuple[Point, ...] = Field((), alias="from")
    """Any play that leaves fewer checkers on one of these points."""
    say: Text


class PlayStep(Task):
    task: Literal["play"]
    answers: tuple[str, ...] = ()
    """Without any, every legal play is right."""
    advice: bool = False
    """The answers are the best plays, and not merely an exercise in the rules."""
    arrows: bool = False
    """The first answer is drawn on the board from the start."""
    miss: tuple[WrongPlay, ...] = ()

    def parse(self, notation: str) -> Play:
        assert self.roll
        return Play.parse(notation, self.game.position, self.roll)

    @cached_property
    def right_plays(self) -> tuple[Play, ...]:
        assert self.roll
        return tuple(map(self.parse, self.answers)) or self.game.position.plays(self.roll)

    def answer_to(self, wrong: Play) -> Text | None:
        """What the lesson has to say about this particular wrong play."""
        before, after = wrong.position.mover, wrong.result.opponent
        for miss in self.miss:
            leaves = any(after[point] < before[point] for point in miss.sources)
            if leaves or wrong in map(self.parse, miss.plays):
                return miss.say
        return None

    def _check(self) -> None:
        if not self.roll:
            raise ValueError("a play needs dice")
        if any(self.answer_to(play) for play in self.right_plays):
            raise ValueError("an answer is also listed as a miss")


class CubeStep(Task):
    task: Literal["cube"]
    answer: CubeChoice

    @property
    def has_cube(self) -> bool:
        return True

    @property
    def is_doubled(self) -> bool:
        """The opponent is on roll and has doubled."""
        return self.answer not in (CubeChoice.NO_DOUBLE, CubeChoice.DOUBLE)

    @property
    def game(self) -> Game:
        game = super().game
        if not self.is_doubled:
            return game
        return replace(game, position=game.position.flipped(), turn=LEARNER.opponent).double()

    def _check(self) -> None:
        if self.answer not in CubeChoice.open_in(self.game):
            raise ValueError(f"the learner has no {self.answer} here")


class Option(Table):
    label: Text
    say: Text
    right: bool = False


class ChoiceStep(Scene):
    task: Literal["choice"]
    option: tuple[Option, ...] = Field(min_length=2)
    count: Literal["shots", "pips", "points"] | None = None
    """What the right option counts, so that a test can count it again."""

    def _check(self) -> None:
        super()._check()
        if sum(option.right for option in self.option) != 1:
            raise ValueError("exactly one option must be right")


Step = Annotated[
    TapStep | PlaceStep | PlayStep | CubeStep | ChoiceStep, Field(discriminator="task")
]
