"""What the closer looks share. Each judges one decision of the subject, a review, again.

The argument `at` is its place. The last slice stores the verdict and the new totals together.
"""

import functools
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import sqlalchemy as sa

from barpoint.analysis import Decision
from barpoint.analysis.saving import save_verdict
from barpoint.evaluation import Evaluator
from barpoint.services import stored_reviews
from barpoint.services.jobs.kinds import GetEvaluator, Step, Work
from barpoint.storage import reviews
from barpoint.storage.decisions import DecisionRow
from barpoint.storage.jobs import Job, Json
from barpoint.storage.reviews import Place, ReviewRow

Look = Callable[[Evaluator, ReviewRow, Decision, Json], Decision | Step]
"""One slice, given the last one's notes: the new verdict, or how far it has got."""


class Totals(NamedTuple):
    summary: str
    decisions: list[DecisionRow]


def prepare(look: Look, connection: sa.Connection, job: Job) -> Work[Step | Totals]:
    review = stored_reviews.own_review(connection, job.owner, job.subject)
    record, place = stored_reviews.record_of(connection, review.id), place_of(job)
    if verdict := job.notes.get("verdict"):
        verdicts = reviews.verdicts_of(connection, review.id) | {place: verdict}
        return functools.partial(_add_up, review, record, verdicts, place)
    earlier = stored_reviews.verdict_at(connection, review.id, place)
    return functools.partial(_look, look, review, record, place, earlier.text, job.notes)


def keep(connection: sa.Connection, job: Job, result: Step | Totals) -> Step:
    if isinstance(result, Step):
        return result
    review = stored_reviews.own_review(connection, job.owner, job.subject)
    verdict = {place_of(job): job.notes["verdict"]}
    reviews.save_verdicts(connection, review, job.notes["network"], verdict, result.decisions)
    reviews.save_summary(connection, review.id, result.summary)
    return Step(None, {})


def place_of(job: Job) -> Place:
    game, event = job.arguments["at"]
    return game, event


def _look(
    look: Look,
    review: ReviewRow,
    record: str,
    place: Place,
    earlier: str,
    notes: Json,
    get_evaluator: GetEvaluator,
) -> Step:
    evaluator, moment = get_evaluator(), stored_reviews.moment_at(record, place, earlier)
    assert moment.decision
    network = {"network": evaluator.network_id}
    # What another network began is not carried on.
    begun = notes if notes.get("network") == evaluator.network_id else {}
    found = look(evaluator, review, moment.decision, begun)
    if isinstance(found, Step):
        return Step(found.progress, {**found.notes, **network})
    return Step(1.0, {"verdict": save_verdict(replace(moment, decision=found)), **network})


def _add_up(
    review: ReviewRow, record: str, verdicts: dict[Place, str], place: Place, _: GetEvaluator
) -> Totals:
    summary = stored_reviews.save_summaries(stored_reviews.analysis_of(review, record, verdicts))
    moment = stored_reviews.moment_at(record, place, verdicts[place])
    return Totals(summary, stored_reviews.decision_rows([moment]))
