"""Read the job's file, and queue the review of its match.

The arguments `color` and `match_id` are for a match played here. The result is in the notes:
`review`, an id, or `position`, the XGID of a file that holds no more than that. `repeated` says
that the match had a review already, and `continued` that this review stopped short of the file.

In a batch, an archive of several matches becomes an upload for each, with the argument `member`.
The file is compressed unless the argument `plain` says otherwise.
"""

import functools
import hashlib
import json
import secrets
import zlib
from dataclasses import replace
from typing import NamedTuple

import sqlalchemy as sa

from barpoint.analysis.matches import moments_of
from barpoint.formats import MatchRecord, TooLargeError, match_files, read_match, write_match, xgid
from barpoint.rules import Color
from barpoint.services import stored_reviews
from barpoint.services.errors import Refusal
from barpoint.services.jobs.files import Unpacked, next_members, queue_members
from barpoint.services.jobs.kinds import GetEvaluator, Step, Work
from barpoint.services.times import wall_time
from barpoint.storage import job_files, jobs, reviews, trails
from barpoint.storage.jobs import Failure, Job, JobState, Priority
from barpoint.storage.reviews import Place, ReviewRow

MOST_REVIEWS = 5_000
MOST_MOMENTS = 10_000
LONGEST_MATCH = 64

_ONLY_POSITION = Failure("only_position", "This file holds only a position; send it by itself.")


class Unjudged(NamedTuple):
    review: ReviewRow
    record: str
    trail: str
    places: list[Place]


def prepare(connection: sa.Connection, job: Job) -> Work[Unjudged | Unpacked | str | Failure]:
    return reading(job, job_files.pieces_of(connection, job.id))


def reading(job: Job, pieces: list[bytes]) -> Work[Unjudged | Unpacked | str | Failure]:
    return functools.partial(_read, job, pieces)


def keep(connection: sa.Connection, job: Job, result: Unjudged | Unpacked | str) -> Step:
    if isinstance(result, Unpacked):
        queue_members(connection, job, result)
        _, queued, total = result
        return Step(queued / total if queued < total else None, {"queued": queued})
    if isinstance(result, str):
        return Step(None, {"position": result})
    key, goes_further = trails.recognise(connection, job.owner, result.trail, result.review.key)
    review = reviews.add(connection, replace(result.review, key=key), result.record)
    is_new = review.id == result.review.id
    if is_new and reviews.count(connection, job.owner) > MOST_REVIEWS:
        raise Refusal("too_many_matches", f"You have {MOST_REVIEWS:,} reviews; remove some.")
    continued = not is_new and (goes_further or result.review.moments > review.moments)
    if continued:
        _continue(connection, review, result)
    priority = max(job.priority, Priority.NORMAL)
    judging = jobs.on(review.id) & jobs.of_kind("review")
    if is_new or continued:
        arguments = {"name": job.arguments.get("name", ""), "continued": continued}
        jobs.add(connection, Job(job.owner, "review", wall_time(), review.id, arguments, priority))
    elif review.summary is None:
        jobs.retry(connection, job.owner, judging)
        jobs.hurry(connection, job.owner, judging, priority)
    repeated = not (is_new or continued)
    return Step(None, {"review": review.id, "repeated": repeated, "continued": continued})


def _continue(connection: sa.Connection, review: ReviewRow, later: Unjudged) -> None:
    """The verdicts so far stand, closer looks included, if the later copy numbers them alike."""
    jobs.remove(connection, review.owner, jobs.on(review.id) & ~jobs.in_state(JobState.DONE))
    reviews.extend(connection, review.id, later.review, later.record)
    judged = reviews.judged_places(connection, review.id)
    if judged != set(later.places[: len(judged)]):
        reviews.begin_again(connection, review.id, review.plies, None)


def _read(job: Job, pieces: list[bytes], _: GetEvaluator) -> Unjudged | Unpacked | str | Failure:
    stored = b"".join(pieces)
    data = stored if job.arguments.get("plain") else zlib.decompress(stored)
    # Archives within archives could multiply without end.
    may_unpack = job.priority is Priority.BATCH and "member" not in job.arguments
    try:
        if may_unpack and len(members := match_files(data)) > 1:
            return next_members(members, job.notes.get("queued", 0))
        match = read_match(data, most_actions=MOST_MOMENTS)
    except TooLargeError as error:
        raise Refusal("too_large", str(error)) from error
    first = match.games[0] if len(match.games) == 1 else None
    if first and first.start.opened and len(first.events) < 2 and "match_id" not in job.arguments:
        return _ONLY_POSITION if job.priority is Priority.BATCH else xgid(first.final)
    return _unjudged(job, match)


def _unjudged(job: Job, match: MatchRecord) -> Unjudged:
    if (match.length or 0) > LONGEST_MATCH:
        raise Refusal("too_large", f"A match to review is at most {LONGEST_MATCH} points long.")
    if sum(1 for _ in moments_of(match)) > MOST_MOMENTS:
        raise Refusal("too_large", f"A review holds at most {MOST_MOMENTS:,} rolls and moves.")
    # The moments must be those of the record as it will read back.
    record = write_match(match, "json")
    match, moments = stored_reviews.replayed(record)
    if not moments:
        raise Refusal(
            "malformed", "Nothing was played in this match, so there is nothing to review."
        )
    games = [moment.game for moment in moments.values() if moment.game.dice]
    turns = [(game.position.id, str(game.dice), game.cube.value) for game in games]
    # The first release's key, which is still on the figures of its reviews that have been removed.
    key = hashlib.sha256(json.dumps([*match.players, match.length, turns]).encode()).hexdigest()
    color = job.arguments.get("color")
    review = ReviewRow(
        id=secrets.token_urlsafe(12),
        owner=job.owner,
        key=key,
        created=wall_time(),
        players=match.players,
        color=Color(color) if color else None,
        match_id=job.arguments.get("match_id"),
        played_on=match.info.date,
        moments=len(moments),
        plies=stored_reviews.USUAL_PLIES,
        result=stored_reviews.result_of(match),
    )
    return Unjudged(review, record, stored_reviews.trail_of(match), list(moments))
