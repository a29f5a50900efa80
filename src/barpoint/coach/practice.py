"""A player's mistakes as things to learn from: their kinds, and puzzles on a schedule."""

import dataclasses
import json
from dataclasses import dataclass
from datetime import datetime, timedelta

import fsrs

from barpoint.analysis import ERROR, Decision, Label, Option, judge
from barpoint.coach.reasons import Kind
from barpoint.errors import BarpointError
from barpoint.evaluation import Choice, Evaluator, Limit, reaches
from barpoint.formats import read_id, xgid
from barpoint.i18n import SOURCE_LANGUAGE
from barpoint.rules import Beaver, Game, Play, Rules

VERSION = 1

# One learning step: a puzzle solved at once leaves for days, and a failed one is soon back.
_SCHEDULER = fsrs.Scheduler(learning_steps=[timedelta(minutes=10)])


@dataclass(frozen=True)
class Puzzle:
    """A blunder, to be decided again."""

    game: Game
    made: str
    loss: float
    good: tuple[str, ...]
    """What the review found right. It may have searched deeper than an answer is judged."""

    def judge(self, engine: Evaluator, choice: Choice) -> tuple[bool, float]:
        """Whether a choice is one that a review would not call an error, and what it loses."""
        decision = judge(engine, self.game, choice, Limit(), thorough=True)
        if decision is None:
            raise BarpointError("That is no answer to this puzzle.")
        is_right = decision.label is Label.GOOD or _outcome(decision.made) in self.good
        return is_right, decision.loss

    def save(self) -> str:
        # An XGID cannot say that there is no cube, or that gammons do not count.
        game = {"xgid": xgid(self.game), "rules": dataclasses.asdict(self.game.rules)}
        found = {"made": self.made, "loss": self.loss, "good": self.good}
        return json.dumps({"version": VERSION} | game | found)

    @staticmethod
    def restore(text: str) -> "Puzzle":
        saved = json.loads(text)
        if saved["version"] != VERSION:
            raise BarpointError("This puzzle was made by a newer barpoint.")
        game = dataclasses.replace(read_id(saved["xgid"]), rules=Rules(**saved["rules"]))
        return Puzzle(game, saved["made"], saved["loss"], tuple(saved["good"]))


def kind_of(engine: Evaluator, mistake: Decision) -> Kind:
    """The weightiest thing that the player overlooked."""
    from barpoint.coach.reviewed import explain_decision

    told = explain_decision(engine, mistake, SOURCE_LANGUAGE)
    return next(reason.kind for reason in told if reason.kind is not Kind.PLAN)


def puzzle_from(engine: Evaluator, mistake: Decision, *, errors_too: bool = False) -> Puzzle | None:
    """None unless it is a blunder, and one that would be marked wrong if made again."""
    wanted = (Label.BLUNDER, Label.ERROR) if errors_too else (Label.BLUNDER,)
    if mistake.label not in wanted or Beaver() in (mistake.made.action, mistake.best.action):
        return None
    good = tuple(
        _outcome(option)
        for option in mistake.options
        if not reaches(mistake.best.equity - option.equity, ERROR)
    )
    puzzle = Puzzle(mistake.game, mistake.made.name, mistake.loss, good)
    is_right, _ = puzzle.judge(engine, mistake.made.action)
    return None if is_right else puzzle


def reschedule(card: str | None, solved: bool, now: datetime) -> tuple[str, datetime]:
    """A puzzle's new FSRS card and when it is next due. One never tried has no card."""
    before = fsrs.Card.from_json(card) if card else fsrs.Card(card_id=0, due=now)
    rating = fsrs.Rating.Good if solved else fsrs.Rating.Again
    after, _ = _SCHEDULER.review_card(before, rating, now)
    return after.to_json(), after.due


def _outcome(option: Option) -> str:
    """The same for every way of writing a play."""
    return option.action.result.id if isinstance(option.action, Play) else option.name
