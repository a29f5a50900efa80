"""What the analysis board can ask of a job, within its limits, and what the job finds."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from barpoint.analysis.dice_map import RollMap
from barpoint.analysis.score_table import ScoreCell
from barpoint.analysis.verdicts import Verdict
from barpoint.evaluation import MOST_PLIES, Judge, Limit, RolloutSettings
from barpoint.evaluation.rollouts import MOST_TURNS
from barpoint.rules import Game, Play
from barpoint.rules.match import MAX_PRESET_LENGTH
from barpoint.services.errors import Refusal

# A rollout's games are stored again after each slice, at 32 bytes a game and candidate.
MOST_GAMES = 5184
MOST_PLAYS = 5

Notation = Annotated[str, Field(max_length=200)]
Shallow = Annotated[int, Field(ge=0, le=2)]


class _Question(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", json_schema_serialization_defaults_required=True
    )


class SearchQuestion(_Question):
    type: Literal["search"]
    plies: Annotated[int, Field(ge=0, le=MOST_PLIES)] = 2
    judge: Judge = Judge.DEFAULT
    plays: Annotated[tuple[Notation, ...], Field(max_length=MOST_PLAYS)] = ()
    """To be searched to the full depth, however far they trail."""

    @property
    def limit(self) -> Limit:
        return Limit(self.plies, judge=self.judge)


class RolloutQuestion(_Question):
    """The fields of `RolloutSettings`, and for a position with dice the plays."""

    type: Literal["rollout"]
    plays: Annotated[tuple[Notation, ...], Field(max_length=MOST_PLAYS)] = ()
    games: Annotated[int, Field(ge=2, le=MOST_GAMES)] = 1296
    plies: Shallow = 0
    cube_plies: Shallow = 1
    judge: Judge = Judge.DEFAULT
    truncate: Annotated[int, Field(ge=1, le=MOST_TURNS)] | None = None
    target_error: Annotated[float, Field(gt=0, le=1)] | None = None
    stop_early: bool = True
    seed: Annotated[int, Field(ge=0, lt=10**9)] = 0

    def settings(self, games: int) -> RolloutSettings:
        return RolloutSettings(games, **self.model_dump(exclude={"type", "plays", "games"}))


class ScoresQuestion(_Question):
    type: Literal["scores"]
    length: Annotated[int, Field(ge=2, le=MAX_PRESET_LENGTH)] = 7
    plies: Annotated[int, Field(ge=0, le=3)] = 2


class DiceQuestion(_Question):
    type: Literal["dice"]
    plays: Annotated[tuple[Notation, ...], Field(max_length=2)] = ()
    """For a position with dice. Without, the choices are no double, and double and take."""
    plies: Shallow = 1


Question = Annotated[
    SearchQuestion | RolloutQuestion | ScoresQuestion | DiceQuestion, Field(discriminator="type")
]
QUESTIONS = TypeAdapter[Question](Question)


class Found(BaseModel):
    """So far. A question fills only the field of its own kind."""

    model_config = ConfigDict(frozen=True, json_schema_serialization_defaults_required=True)

    verdict: Verdict | None = None
    cells: tuple[ScoreCell, ...] = ()
    """The first is the position as it was given."""
    maps: tuple[RollMap, ...] = ()


def named_plays(game: Game, question: Question) -> list[Play]:
    if isinstance(question, ScoresQuestion):
        return []
    if game.dice is None:
        if question.plays:
            raise Refusal("illegal", "The dice have not been rolled.")
        return []
    if not question.plays and not isinstance(question, SearchQuestion):
        raise Refusal("illegal", "Name the plays to compare.")
    plays = (Play.parse(play, game.position, game.dice) for play in question.plays)
    return list(dict.fromkeys(plays))
