"""Judge the subject, a finished review, afresh at the argument `plies`.

The new verdicts are drafts, and the review is untouched until the last slice replaces it whole.
"""

import functools
from dataclasses import replace
from typing import NamedTuple

import sqlalchemy as sa

from barpoint.services import stored_reviews
from barpoint.services.jobs.kinds import GetEvaluator, Step, Work
from barpoint.services.jobs.kinds.review import Judged, judge_some
from barpoint.storage import drafts, jobs, reviews
from barpoint.storage.decisions import DecisionRow
from barpoint.storage.jobs import Job
from barpoint.storage.reviews import Place, ReviewRow


class Replacement(NamedTuple):
    summary: str
    verdicts: dict[Place, str]
    decisions: list[DecisionRow]


def prepare(connection: sa.Connection, job: Job) -> Work[Judged | Replacement]:
    review = _as_drafted(connection, job)
    record = stored_reviews.record_of(connection, review.id)
    if job.notes.get("left") == 0:
        return functools.partial(_add_up, review, record, drafts.verdicts(connection, job.id))
    return functools.partial(judge_some, review, record, drafts.places(connection, job.id))


def keep(connection: sa.Connection, job: Job, result: Judged | Replacement) -> Step:
    review = _as_drafted(connection, job)
    if isinstance(result, Judged):
        if result.network != review.network:
            drafts.discard(connection, job.id)
        drafts.add(connection, job.id, result.verdicts)
        notes = {"left": result.left, "network": result.network}
        return Step(1 - result.left / review.moments, notes)
    # A closer look at an old verdict must not land among the new ones.
    jobs.remove(connection, job.owner, jobs.on(review.id) & jobs.of_kind("deeper", "rollout"))
    network = job.notes["network"]
    reviews.begin_again(connection, review.id, review.plies, network)
    reviews.save_verdicts(connection, review, network, result.verdicts, result.decisions)
    reviews.save_summary(connection, review.id, result.summary)
    drafts.discard(connection, job.id)
    return Step(None, {})


def _as_drafted(connection: sa.Connection, job: Job) -> ReviewRow:
    review = stored_reviews.own_review(connection, job.owner, job.subject)
    return replace(review, plies=job.arguments["plies"], network=job.notes.get("network"))


def _add_up(
    review: ReviewRow, record: str, verdicts: dict[Place, str], _: GetEvaluator
) -> Replacement:
    analysis = stored_reviews.analysis_of(review, record, verdicts)
    decisions = stored_reviews.decision_rows(analysis.moments)
    return Replacement(stored_reviews.save_summaries(analysis), verdicts, decisions)
