"""Puzzles from blunders, and saying which side of a reviewed match was one's own."""

import contextlib
import functools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Literal, NamedTuple

import sqlalchemy as sa
from pydantic import BaseModel

from barpoint import coach
from barpoint.analysis import Analysis, Decision, Label, Performance
from barpoint.coach import Kind
from barpoint.coach.practice import Puzzle, kind_of, puzzle_from, reschedule
from barpoint.evaluation import Choice, CubeChoice, Evaluator
from barpoint.formats import xgid
from barpoint.rules import Color, Game, Play
from barpoint.services.errors import Refusal
from barpoint.services.help import Help
from barpoint.services.lanes import Lanes
from barpoint.services.players import PlayerId
from barpoint.services.reviews import Reviews
from barpoint.services.times import wall_time
from barpoint.storage import own_names, practice, reviews
from barpoint.storage.database import Database
from barpoint.storage.reviews import ReviewRow

if TYPE_CHECKING:
    from barpoint.coach import CubeAdvice, PlayAdvice

Answer = tuple[tuple[int, int], ...] | CubeChoice | None
"""A play's steps, as source and die, or a cube choice. None gives up."""

_PUZZLES_TRIED = 50


class Study(BaseModel):
    """One player's match, as it is stored for the progress page."""

    version: Literal[1] = 1
    review: str
    name: str
    opponent: str
    help_used: bool
    plays: Performance
    cube: Performance
    mistakes: list[tuple[Kind, float]]
    """The kind and the loss of each error and blunder."""


class Unclaimed(NamedTuple):
    """A finished review whose mistakes have not been collected."""

    review: ReviewRow
    color: Color | None
    """The side that the player played, or whose name they have claimed before."""


@dataclass(frozen=True)
class Overview:
    puzzles: int
    due: int
    next_due: int | None
    """In milliseconds from now."""
    matches: int
    unclaimed: list[Unclaimed]


class DuePuzzle(NamedTuple):
    id: str
    game: Game
    due: int
    """How many are due, this one included."""
    own: bool


class Marked(NamedTuple):
    puzzle: Puzzle
    right: bool
    loss: float | None
    """None after giving up."""
    advice: "PlayAdvice | CubeAdvice"


class Practice:
    def __init__(self, database: Database, reviewed: Reviews, lanes: Lanes, rule: Help) -> None:
        self._database, self._reviews, self._lanes, self._help = database, reviewed, lanes, rule

    async def overview(self, player: PlayerId) -> Overview:
        def read(connection: sa.Connection) -> Overview:
            now, studied = wall_time(), practice.matches(connection, player)
            counted = [m for m in studied if m.summary and not m.left_out]
            total, due, first = practice.count_puzzles(connection, player, now)
            names = own_names.of(connection, player, _names_claimed(counted))
            sides = {match.key: match.side for match in counted}
            return Overview(
                puzzles=total,
                due=due,
                next_due=None if first is None else max(first - now, 0),
                matches=len(counted),
                unclaimed=[
                    Unclaimed(review, sides.get(review.key) or _side_of(review, names))
                    for review in reviews.unclaimed(connection, player)
                ],
            )

        found, embargo = await self._database.read(read), await self._help.embargo(player)
        new = [n for n in found.unclaimed if not await self._help.is_sealed(n.review, embargo)]
        return replace(found, unclaimed=new)

    async def claim(self, player: PlayerId, review_id: str, color: Color | None) -> None:
        """Count `color` as the player, and collect its mistakes. None leaves the match out."""
        review, analysis = await self._reviews.finished(player, review_id)
        key, played = review.key, _played(review)
        if color is None:
            await self._database.write(lambda c: practice.disown(c, player, key, played))
            return
        summary = (await self._study(review_id, analysis, color)).model_dump_json()
        match = practice.StudiedMatch(key, color, played, summary, False, review.moments)
        found = await self._puzzles(analysis, color)
        await self._database.write(lambda c: practice.claim(c, player, match, found, wall_time()))

    async def add_puzzles(self, player: PlayerId, review_id: str, color: Color) -> None:
        """Practise the blunders of `color`, whoever that was. One's own are collected afresh."""
        review, analysis = await self._reviews.finished(player, review_id)
        studied = await self._database.read(lambda c: practice.matches(c, player, [review.key]))
        if color is (studied[0].side if studied else review.color):
            await self.claim(player, review_id, color)
            return
        found = await self._puzzles(analysis, color)
        await self._database.write(
            lambda c: practice.add_blunders(c, player, review.key, color, found, wall_time())
        )

    async def add_mistake(
        self, player: PlayerId, review: ReviewRow, mistake: Decision
    ) -> str | None:
        """Make an error or a blunder a puzzle that is due now. Its id, unless it makes none."""
        puzzle = await self._lanes.hint(lambda e: puzzle_from(e, mistake, errors_too=True))
        if puzzle is None:
            return None
        position, now = xgid(puzzle.game), wall_time()
        found, puzzle_id = {position: puzzle.save()}, practice.puzzle_id_of(position)

        def write(connection: sa.Connection) -> str | None:
            practice.add_blunders(connection, player, review.key, mistake.color, found, now)
            return puzzle_id if practice.bring_forward(connection, player, puzzle_id, now) else None

        return await self._database.write(write)

    async def next_puzzle(self, player: PlayerId, only: Sequence[str] = ()) -> DuePuzzle | None:
        """The one that has been due longest, of those that may be answered now, or of `only`."""
        embargo = await self._help.embargo(player)

        def read(connection: sa.Connection) -> DuePuzzle | None:
            _, due, _ = practice.count_puzzles(connection, player, now := wall_time())
            if only:
                named = (practice.find_puzzle(connection, player, each) for each in only)
                due = len(rows := [row for row in named if row and row.due <= now])
            else:
                rows = practice.due_puzzles(connection, player, now, _PUZZLES_TRIED)
            for row in rows:
                if not embargo.covers(game := Puzzle.restore(row.puzzle).game):
                    return DuePuzzle(row.id, game, due, row.own)
            return None

        return await self._database.read(read)

    async def answer(
        self, player: PlayerId, puzzle_id: str, answer: Answer, language: str
    ) -> tuple[Marked, int]:
        """With the milliseconds until the puzzle comes back.

        Only the first answer to a due puzzle moves its schedule, so a repeat is harmless.
        """
        row = await self._database.read(lambda c: practice.find_puzzle(c, player, puzzle_id))
        if row is None:
            raise Refusal("not_found", "There is no such puzzle.")
        puzzle = Puzzle.restore(row.puzzle)
        await self._help.allow_on_position(player, puzzle.game)
        marked = await self._lanes.hint(lambda engine: _mark(engine, puzzle, answer, language))
        due = row.due
        if due <= (now := wall_time()):
            card, when = reschedule(row.card, marked.right, datetime.fromtimestamp(now / 1000, UTC))
            due = round(when.timestamp() * 1000)
            await self._database.write(lambda c: practice.schedule(c, player, row, card, due))
        return marked, due - now

    async def set_removed(self, player: PlayerId, puzzle_id: str, removed: bool) -> None:
        await self._database.write(lambda c: practice.set_removed(c, player, puzzle_id, removed))

    async def _study(self, review: str, analysis: Analysis, color: Color) -> Study:
        # One short question after another, so that other players' hints can come in between.
        mistakes = [
            (await self._lanes.hint(functools.partial(kind_of, mistake=decision)), decision.loss)
            for decision in _mistakes(analysis, color)
        ]
        summary, record = analysis.summary(color), analysis.record
        return Study(
            review=review,
            name=record.players[color],
            opponent=record.players[color.opponent],
            help_used=record.help_used[color],
            plays=summary.plays,
            cube=summary.cube,
            mistakes=mistakes,
        )

    async def _puzzles(self, analysis: Analysis, color: Color) -> dict[str, str]:
        """Saved, by position, costliest first."""
        puzzles = {}
        for decision in _mistakes(analysis, color):
            if puzzle := await self._lanes.hint(functools.partial(puzzle_from, mistake=decision)):
                puzzles[xgid(puzzle.game)] = puzzle.save()
        return puzzles


def _mistakes(analysis: Analysis, color: Color) -> list[Decision]:
    """Costliest first."""
    wrong = [d for d in analysis.decisions(color) if d.counted and d.label is not Label.GOOD]
    return sorted(wrong, key=lambda decision: -decision.loss)


def _names_claimed(counted: list[practice.StudiedMatch]) -> set[str]:
    """Those of removed reviews too."""
    return {Study.model_validate_json(m.summary).name for m in counted if m.summary}


def _side_of(review: ReviewRow, names: set[str]) -> Color | None:
    known = [color for color in Color if review.players[color] in names]
    return review.color or (known[0] if len(known) == 1 and not review.match_id else None)


def _played(review: ReviewRow) -> int:
    """The day that the record gives, if it is an earlier one than that of the review."""
    reviewed = datetime.fromtimestamp(review.created / 1000, UTC)
    with contextlib.suppress(ValueError):
        played = datetime.strptime(review.played_on, "%Y-%m-%d").replace(hour=12, tzinfo=UTC)
        if played.date() < reviewed.date():
            return round(played.timestamp() * 1000)
    return review.created


def _mark(engine: Evaluator, puzzle: Puzzle, answer: Answer, language: str) -> Marked:
    game = puzzle.game
    choice = None if answer is None else _choice(game, answer)
    right, loss = (False, None) if answer is None else puzzle.judge(engine, choice)
    if not game.dice:
        return Marked(puzzle, right, loss, coach.explain_cube(engine, game, language=language))
    if isinstance(choice, Play) and not right:
        advice = coach.explain_play(engine, game, choice, language=language)
    else:
        # What there was to learn is why the best play beats the blunder.
        blunder = Play.parse(puzzle.made, game.position, game.dice)
        advice = coach.explain_play(engine, game, against=blunder, language=language)
    return Marked(puzzle, right, loss, advice)


def _choice(game: Game, answer: Answer) -> Choice:
    if game.dice and isinstance(answer, tuple):
        return Play.from_steps(answer, game.position, game.dice)
    if isinstance(answer, CubeChoice) and answer in CubeChoice.open_in(game):
        return answer.action
    raise Refusal("illegal", "That is no answer to this puzzle.")
