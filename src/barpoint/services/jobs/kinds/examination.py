"""Answer a question of the analysis board. What has been found so far is in the job's notes."""

import functools
import time
from collections.abc import Iterator

import sqlalchemy as sa

from barpoint.analysis import dice_map, score_table, verdicts
from barpoint.evaluation import Evaluator, Judge, Limit, RolloutLog
from barpoint.formats import read_id
from barpoint.rules import Game, Play
from barpoint.services.jobs import kinds
from barpoint.services.jobs.kinds import GetEvaluator, Step, Work
from barpoint.services.questions import (
    QUESTIONS,
    DiceQuestion,
    Found,
    RolloutQuestion,
    ScoresQuestion,
    named_plays,
)
from barpoint.storage.jobs import Job, Json

_QUICK_GAMES_AT_A_TIME = 6

Stages = Iterator[tuple[float, Found]]
"""The progress and the findings, after each piece of the work that is left."""


def prepare(_: sa.Connection, job: Job) -> Work[Step]:
    return functools.partial(_work, job.arguments, job.notes)


def keep(_: sa.Connection, __: Job, result: Step) -> Step:
    return result


def _work(arguments: Json, notes: Json, get_evaluator: GetEvaluator) -> Step:
    evaluator, game = get_evaluator(), read_id(arguments["position"])
    question = QUESTIONS.validate_python(arguments["question"])
    # What another network began is not carried on.
    begun = notes if notes.get("network") == evaluator.network_id else {}
    found, plays = Found(**begun.get("found", {})), named_plays(game, question)
    log = RolloutLog.from_json(begun["log"]) if begun else RolloutLog()
    if isinstance(question, ScoresQuestion):
        stages = _scores(evaluator, game, question, found)
    elif isinstance(question, DiceQuestion):
        stages = _maps(evaluator, game, plays, question, found)
    elif isinstance(question, RolloutQuestion):
        stages = _games(evaluator, game, plays, question, found, log)
    else:
        stages = iter(
            [(1.0, Found(verdict=verdicts.search(evaluator, game, question.limit, plays)))]
        )
    deadline = time.monotonic() + kinds.SLICE_SECONDS
    progress, found = next(each for each in stages if each[0] == 1 or time.monotonic() >= deadline)
    left = {"network": evaluator.network_id, "found": found.model_dump(mode="json")}
    return Step(None, left) if progress == 1 else Step(progress, left | {"log": log.to_json()})


def _scores(evaluator: Evaluator, game: Game, question: ScoresQuestion, found: Found) -> Stages:
    games, cells = score_table.at_every_score(game, question.length), found.cells
    for there in games[len(cells) :]:
        usual = None
        if cells and game.dice:
            usual = Play.parse(cells[0].lines[0].name, game.position, game.dice)
        cells += (score_table.judge_at(evaluator, there, Limit(question.plies), usual),)
        yield len(cells) / len(games), Found(cells=cells)


def _maps(
    evaluator: Evaluator, game: Game, plays: list[Play], question: DiceQuestion, found: Found
) -> Stages:
    branches, maps = dice_map.branches(game, plays), found.maps
    for branch in branches[len(maps) :]:
        maps += (dice_map.map_rolls(evaluator, game, branch, Limit(question.plies)),)
        yield len(maps) / len(branches), Found(maps=maps)


def _games(
    evaluator: Evaluator,
    game: Game,
    plays: list[Play],
    question: RolloutQuestion,
    found: Found,
    log: RolloutLog,
) -> Stages:
    is_quick = question.plies == 0 and question.cube_plies < 2 and question.judge is Judge.DEFAULT
    games = _most_games(found.verdict) if found.verdict else 0
    while True:
        # A standard error takes two games.
        games = min(max(games + (_QUICK_GAMES_AT_A_TIME if is_quick else 1), 2), question.games)
        verdict = verdicts.roll_out(evaluator, game, plays, question.settings(games), log)
        has_stopped_early = _most_games(verdict) < games
        yield 1.0 if has_stopped_early else games / question.games, Found(verdict=verdict)


def _most_games(verdict: verdicts.Verdict) -> int:
    return max(line.games or 0 for line in verdict.lines)
