"""Judge every moment of the subject, a review, and then add up each player's totals."""

import functools
import time
from dataclasses import replace
from typing import NamedTuple

import sqlalchemy as sa

from barpoint.analysis.matches import judge_moment
from barpoint.analysis.saving import restore_verdict, save_verdict
from barpoint.evaluation import Limit
from barpoint.services import stored_reviews
from barpoint.services.jobs import kinds
from barpoint.services.jobs.kinds import GetEvaluator, Step, Work
from barpoint.storage import reviews
from barpoint.storage.decisions import DecisionRow
from barpoint.storage.jobs import Job
from barpoint.storage.reviews import Place, ReviewRow


class Judged(NamedTuple):
    network: str
    verdicts: dict[Place, str]
    decisions: list[DecisionRow]
    left: int


def prepare(connection: sa.Connection, job: Job) -> Work[Judged | str]:
    review = stored_reviews.own_review(connection, job.owner, job.subject)
    record = stored_reviews.record_of(connection, review.id)
    if job.notes.get("left") == 0:
        return functools.partial(
            _add_up, review, record, reviews.verdicts_of(connection, review.id)
        )
    done = reviews.judged_places(connection, review.id)
    return functools.partial(judge_some, review, record, done)


def keep(connection: sa.Connection, job: Job, result: Judged | str) -> Step:
    review = stored_reviews.own_review(connection, job.owner, job.subject)
    if isinstance(result, str):
        reviews.save_summary(connection, review.id, result)
        return Step(None, {})
    if result.network != review.network:
        reviews.begin_again(connection, review.id, review.plies, result.network)
        review = replace(review, network=result.network)
    reviews.save_verdicts(connection, review, result.network, result.verdicts, result.decisions)
    return Step(1 - result.left / review.moments, {"left": result.left})


def judge_some(
    review: ReviewRow, record: str, done: set[Place], get_evaluator: GetEvaluator
) -> Judged:
    evaluator, (_, moments) = get_evaluator(), stored_reviews.replayed(record)
    # An upgrade in the middle of a review must not leave it the work of two networks.
    if evaluator.network_id != review.network:
        done = set()
    waiting = [moment for place, moment in moments.items() if place not in done]
    verdicts, deadline = {}, time.monotonic() + kinds.SLICE_SECONDS
    for moment in waiting:
        verdicts[moment.place] = save_verdict(judge_moment(evaluator, moment, Limit(review.plies)))
        if time.monotonic() >= deadline:
            break
    # The columns hold the figures as they will read back, rounded.
    stored = (restore_verdict(moments[place], verdict) for place, verdict in verdicts.items())
    left = len(waiting) - len(verdicts)
    return Judged(evaluator.network_id, verdicts, stored_reviews.decision_rows(stored), left)


def _add_up(review: ReviewRow, record: str, verdicts: dict[Place, str], _: GetEvaluator) -> str:
    return stored_reviews.save_summaries(stored_reviews.analysis_of(review, record, verdicts))
