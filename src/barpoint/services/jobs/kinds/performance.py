"""Find both players' PR in the subject, a rated match, for their profiles.

It is no review: nobody asks for it, and nobody can remove it or have it judged again.
"""

import functools
import time

import sqlalchemy as sa

from barpoint.analysis import Moment
from barpoint.analysis.matches import judge_moment, moments_of
from barpoint.evaluation import Limit
from barpoint.match import log
from barpoint.match.records import record_of
from barpoint.match.state import MatchState
from barpoint.rules import Color
from barpoint.services.jobs import kinds
from barpoint.services.jobs.kinds import GetEvaluator, Step, Work
from barpoint.services.ratings import lock_results
from barpoint.services.stored_reviews import USUAL_PLIES
from barpoint.storage import matches, ratings
from barpoint.storage.jobs import Job, Json


def prepare(connection: sa.Connection, job: Job) -> Work[Step]:
    (match,) = matches.find(connection, [job.subject or ""])
    entries = tuple(row.entry for row in matches.entries(connection, match.id))
    return functools.partial(_judge_some, match.setup, match.version, entries, job.notes)


def keep(connection: sa.Connection, job: Job, result: Step) -> Step:
    if result.progress is None and job.subject:
        lock_results(connection)
        for color in Color:
            ratings.save_performance(connection, job.subject, color.value, *result.notes[color])
    return result


def _judge_some(
    setup: str, version: int, entries: tuple[str, ...], notes: Json, get_evaluator: GetEvaluator
) -> Step:
    moments, done = _moments(setup, version, entries), notes.get("done", 0)
    totals = {color.value: notes.get(color, (0.0, 0)) for color in Color}
    deadline = time.monotonic() + kinds.SLICE_SECONDS
    for moment in moments[done:]:
        decision = judge_moment(get_evaluator(), moment, Limit(USUAL_PLIES)).decision
        if decision and decision.counted:
            lost, count = totals[decision.color]
            totals[decision.color] = lost + decision.loss, count + 1
        done += 1
        if time.monotonic() >= deadline:
            break
    return Step(done / len(moments) if done < len(moments) else None, {"done": done, **totals})


@functools.lru_cache(maxsize=2)
def _moments(setup: str, version: int, entries: tuple[str, ...]) -> list[Moment]:
    state, read = MatchState.new("", log.read_setup(setup, version)), map(log.read_entry, entries)
    for entry in (played := list(read)):
        state = state.apply(entry, 0)
    return list(moments_of(record_of(state, played, "")))
