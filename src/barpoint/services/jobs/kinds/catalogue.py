"""Fill in the columns of the subject, a review that was stored without them. Nothing is judged."""

import functools
from typing import NamedTuple

import sqlalchemy as sa

from barpoint.services import stored_reviews
from barpoint.services.jobs.kinds import GetEvaluator, Step, Work
from barpoint.storage import decisions, reviews, trails
from barpoint.storage.decisions import DecisionRow
from barpoint.storage.jobs import Job
from barpoint.storage.reviews import Place, Result

VERDICTS_IN_A_SLICE = 500


class Catalogued(NamedTuple):
    result: Result
    trail: str
    verdicts: dict[Place, str]
    decisions: list[DecisionRow]


def prepare(connection: sa.Connection, job: Job) -> Work[Catalogued]:
    review = stored_reviews.own_review(connection, job.owner, job.subject)
    record = stored_reviews.record_of(connection, review.id)
    return functools.partial(_describe, record, _next_verdicts(connection, review.id, job))


def keep(connection: sa.Connection, job: Job, result: Catalogued) -> Step:
    review = stored_reviews.own_review(connection, job.owner, job.subject)
    reviews.save_result(connection, review.id, result.result)
    trails.keep(connection, review.owner, review.key, result.trail)
    # A verdict that has been replaced or discarded meanwhile needs nothing from here.
    verdicts = _next_verdicts(connection, review.id, job)
    same = {place for place, verdict in result.verdicts.items() if verdicts.get(place) == verdict}
    decisions.add(connection, review.id, [d for d in result.decisions if d[:2] in same])
    if len(result.verdicts) < VERDICTS_IN_A_SLICE:
        decisions.tally(connection, review.id)
        return Step(None, {})
    done = job.notes.get("done", 0) + VERDICTS_IN_A_SLICE
    return Step(done / review.moments, {"done": done})


def _next_verdicts(connection: sa.Connection, review_id: str, job: Job) -> dict[Place, str]:
    return reviews.verdicts_of(connection, review_id, job.notes.get("done", 0), VERDICTS_IN_A_SLICE)


def _describe(record: str, verdicts: dict[Place, str], _: GetEvaluator) -> Catalogued:
    moments = (stored_reviews.moment_at(record, *judged) for judged in verdicts.items())
    match, _moments = stored_reviews.replayed(record)
    result, trail = stored_reviews.result_of(match), stored_reviews.trail_of(match)
    return Catalogued(result, trail, verdicts, stored_reviews.decision_rows(moments))
