"""The queue of long work. Times are milliseconds since 1970.

Whatever changes a job holds its owner's lock, so that on PostgreSQL nothing waits in a circle.
"""

import json
import secrets
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum, StrEnum, auto
from typing import Any, NamedTuple

import sqlalchemy as sa

from barpoint.storage.database import insert, lock, metadata
from barpoint.storage.players import players

Json = Mapping[str, Any]
Which = sa.ColumnElement[bool]
"""A choice of jobs. The functions that make one can be combined with `&`."""

jobs = sa.Table(
    "jobs",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("owner", sa.String(64), sa.ForeignKey(players.c.id), nullable=False),
    sa.Column("kind", sa.String(32), nullable=False),
    sa.Column("subject", sa.String(32)),
    sa.Column("arguments", sa.Text, nullable=False),
    sa.Column("priority", sa.Integer, nullable=False),
    sa.Column("created", sa.BigInteger, nullable=False),
    sa.Column("state", sa.String(16), nullable=False),
    sa.Column("progress", sa.Double, nullable=False),
    sa.Column("notes", sa.Text, nullable=False),
    sa.Column("failure", sa.String(32)),
    sa.Column("reason", sa.Text),
    sa.Column("attempts", sa.Integer, nullable=False),
    sa.Column("lease", sa.String(32)),
    sa.Column("until", sa.BigInteger),
    sa.Index("jobs_of_an_owner", "owner", "state", "priority", "created"),
    sa.Index("jobs_by_state", "state", "until"),
    sa.Index("jobs_of_a_subject", "subject"),
)

# The owners who have unfinished jobs. The lowest number is next.
turns = sa.Table(
    "job_turns",
    metadata,
    sa.Column("owner", sa.String(64), sa.ForeignKey(players.c.id), primary_key=True),
    sa.Column("turn", sa.BigInteger, nullable=False),
)


class JobState(StrEnum):
    WAITING = auto()
    RUNNING = auto()
    DONE = auto()
    FAILED = auto()
    CANCELLED = auto()


UNFINISHED = (JobState.WAITING, JobState.RUNNING)
STOPPED = (JobState.FAILED, JobState.CANCELLED)


class Priority(IntEnum):
    """Among one owner's jobs only. The lowest goes first, and then the oldest."""

    URGENT = 0
    NORMAL = 1
    BATCH = 2
    """One of many files, or its review."""
    UPKEEP = 3


class Failure(NamedTuple):
    code: str
    reason: str


@dataclass(frozen=True)
class Job:
    owner: str
    kind: str
    created: int
    subject: str | None = None
    """The id of what it works on, such as a review."""
    arguments: Json = field(default_factory=dict)
    priority: Priority = Priority.NORMAL
    id: str = field(default_factory=lambda: secrets.token_urlsafe(12))
    state: JobState = JobState.WAITING
    progress: float = 0.0
    notes: Json = field(default_factory=dict)
    """What the last slice left: for the next one, or as the result."""
    failure: Failure | None = None
    attempts: int = 0
    """At the present slice."""
    lease: str | None = None
    until: int | None = None
    """When the lease runs out, or when a job that has ended is forgotten."""


def lock_owner(connection: sa.Connection, owner: str) -> None:
    lock(connection, f"jobs {owner}")


def add(connection: sa.Connection, job: Job) -> Job:
    lock_owner(connection, job.owner)
    connection.execute(jobs.insert().values(_columns(job)))
    _keep_in_line(connection, job.owner)
    return job


def find(connection: sa.Connection, owner: str, job_id: str) -> Job | None:
    return next(iter(_jobs(connection, jobs.select().filter_by(owner=owner, id=job_id))), None)


def next_up(
    connection: sa.Connection,
    now: int,
    kinds: Collection[str],
    busy: Collection[tuple[str, str]] = (),
) -> Job | None:
    """The first job of the owner whose turn it is, among `kinds`, but no `busy` owner and kind."""
    free = sa.and_(
        (jobs.c.state == JobState.WAITING)
        | (jobs.c.state == JobState.RUNNING) & (jobs.c.until <= now),
        jobs.c.kind.in_(kinds),
        *((jobs.c.owner != owner) | (jobs.c.kind != kind) for owner, kind in busy),
    )
    has_work = sa.exists().where(_unfinished_of(turns.c.owner), free)
    owner = connection.scalar(
        sa.select(turns.c.owner).where(has_work).order_by(turns.c.turn).limit(1)
    )
    if owner is None:
        return None
    query = jobs.select().where(_unfinished_of(owner), free)
    first = query.order_by(jobs.c.priority, jobs.c.created, jobs.c.id).limit(1)
    return next(iter(_jobs(connection, first)), None)


def take(connection: sa.Connection, job: Job, now: int, lease_ms: int) -> Job | None:
    """Lease a job for one slice, and send its owner to the back. None if another was quicker."""
    lock_owner(connection, job.owner)
    found = find(connection, job.owner, job.id)
    if found is None or found.state not in UNFINISHED or (found.until or 0) > now:
        return None
    leased: dict[str, Any] = {"state": JobState.RUNNING, "attempts": found.attempts + 1}
    leased |= {"lease": secrets.token_urlsafe(12), "until": now + lease_ms}
    _change(connection, job.id, **leased)
    connection.execute(turns.update().filter_by(owner=job.owner).values(turn=_last_turn() + 1))
    return replace(found, **leased)


def holds(connection: sa.Connection, job: Job) -> bool:
    """Whether nobody has cancelled, removed or taken the job. It stays so for the transaction."""
    lock_owner(connection, job.owner)
    same = jobs.c.lease.is_not_distinct_from(job.lease) & jobs.c.state.in_(UNFINISHED)
    return connection.scalar(sa.select(jobs.c.id).filter_by(id=job.id).where(same)) is not None


def renew(connection: sa.Connection, job: Job, until: int) -> None:
    if holds(connection, job):
        _change(connection, job.id, until=until)


def save(connection: sa.Connection, job: Job, after: Job) -> None:
    """End the lease on `job`, if that still holds, and leave the job as `after`."""
    if holds(connection, job):
        left = _columns(replace(after, lease=None))
        changing = ["state", "failure", "reason", "attempts", "lease", "until"]
        # Without a lease, what `job` says of its progress may be out of date.
        changing += ["progress", "notes"] if job.lease else []
        _change(connection, job.id, **{name: left[name] for name in changing})
        _keep_in_line(connection, job.owner)


def any_running(connection: sa.Connection) -> bool:
    return an_owner_of(connection, jobs.c.state == JobState.RUNNING) is not None


def end_leases(connection: sa.Connection) -> None:
    running = jobs.update().filter_by(state=JobState.RUNNING)
    connection.execute(running.values(state=JobState.WAITING, lease=None, until=None))


def hand_over(connection: sa.Connection, old: str, new: str) -> None:
    """With both owners' locks held. A slice that is running is not kept, and runs again."""
    running = jobs.update().filter_by(owner=old, state=JobState.RUNNING)
    connection.execute(running.values(state=JobState.WAITING, lease=None, until=None, attempts=0))
    connection.execute(jobs.update().filter_by(owner=old).values(owner=new))
    _keep_in_line(connection, new)


def hurry(connection: sa.Connection, owner: str, which: Which, priority: Priority) -> None:
    lock_owner(connection, owner)
    slower = jobs.update().filter_by(owner=owner).where(which, jobs.c.priority > int(priority))
    connection.execute(slower.values(priority=int(priority)))


def cancel(connection: sa.Connection, job: Job, until: int | None) -> None:
    lock_owner(connection, job.owner)
    stopped = {"state": JobState.CANCELLED, "lease": None, "until": until}
    _change(connection, job.id, jobs.c.state.in_(UNFINISHED), **stopped)
    _keep_in_line(connection, job.owner)


def retry(connection: sa.Connection, owner: str, which: Which) -> None:
    """Go on with failed or cancelled jobs from where they stopped."""
    lock_owner(connection, owner)
    stopped = jobs.update().filter_by(owner=owner).where(which, jobs.c.state.in_(STOPPED))
    afresh = {
        "state": JobState.WAITING,
        "failure": None,
        "reason": None,
        "attempts": 0,
        "until": None,
    }
    connection.execute(stopped.values(afresh))
    _keep_in_line(connection, owner)


def remove(connection: sa.Connection, owner: str, which: Which) -> None:
    """A slice of theirs that is running is not kept."""
    lock_owner(connection, owner)
    connection.execute(jobs.delete().filter_by(owner=owner).where(which))
    _keep_in_line(connection, owner)


def keep_newest(connection: sa.Connection, owner: str, which: Which, most: int) -> None:
    newest_first = sa.select(jobs.c.id).filter_by(owner=owner).order_by(jobs.c.created.desc())
    if older := connection.scalars(newest_first.where(which).offset(most)).all():
        remove(connection, owner, jobs.c.id.in_(older))


def named(job_id: str) -> Which:
    return jobs.c.id == job_id


def on(*subjects: str) -> Which:
    return jobs.c.subject.in_(subjects)


def of_kind(*kinds: str) -> Which:
    return jobs.c.kind.in_(kinds)


def in_state(*states: JobState) -> Which:
    return jobs.c.state.in_(states)


def failed_with(*codes: str) -> Which:
    return jobs.c.failure.in_(codes)


def noting(key: str) -> Which:
    """Those whose notes have this flag."""
    return jobs.c.notes.contains(json.dumps({key: True})[1:-1], autoescape=True)


def made_since(time: int) -> Which:
    return jobs.c.created >= time


def subjects(which: Which) -> sa.Select[str]:
    return sa.select(jobs.c.subject).where(which)


def given(argument: str, value: str) -> Which:
    """SQLite ignores the case of the value."""
    return jobs.c.arguments.contains(json.dumps({argument: value})[1:-1], autoescape=True)


def in_batch() -> Which:
    return jobs.c.priority == int(Priority.BATCH)


def expired(now: int) -> Which:
    return jobs.c.state.in_([JobState.DONE, *STOPPED]) & (jobs.c.until <= now)


def an_owner_of(connection: sa.Connection, which: Which) -> str | None:
    owner: str | None = connection.scalar(sa.select(jobs.c.owner).where(which).limit(1))
    return owner


def select(
    connection: sa.Connection, owner: str, which: Which, most: int | None = None
) -> list[Job]:
    """Oldest first."""
    query = jobs.select().filter_by(owner=owner).where(which)
    return _jobs(connection, query.order_by(jobs.c.created, jobs.c.id).limit(most))


class Tally(NamedTuple):
    kind: str
    state: JobState
    jobs: int
    progress: float
    """Their sum."""


def tally(connection: sa.Connection, owner: str, which: Which) -> list[Tally]:
    groups = jobs.c.kind, jobs.c.state
    query = sa.select(*groups, sa.func.count(), sa.func.sum(jobs.c.progress))
    rows = connection.execute(query.filter_by(owner=owner).where(which).group_by(*groups))
    return [Tally(kind, JobState(state), count, progress) for kind, state, count, progress in rows]


def _unfinished_of(owner: str | sa.ColumnElement[str]) -> Which:
    return (jobs.c.owner == owner) & jobs.c.state.in_(UNFINISHED)


def _last_turn() -> sa.ColumnElement[int]:
    return sa.select(sa.func.coalesce(sa.func.max(turns.alias().c.turn), 0)).scalar_subquery()


def _keep_in_line(connection: sa.Connection, owner: str) -> None:
    """An owner joins at the back with a first unfinished job, and leaves with the last."""
    if connection.scalar(sa.select(sa.exists().where(_unfinished_of(owner)))):
        joining = insert(connection, turns).values(owner=owner, turn=_last_turn() + 1)
        connection.execute(joining.on_conflict_do_nothing())
    else:
        connection.execute(turns.delete().filter_by(owner=owner))


def _change(connection: sa.Connection, job_id: str, *conditions: Which, **values: object) -> None:
    connection.execute(jobs.update().filter_by(id=job_id).where(*conditions).values(values))


def _columns(job: Job) -> dict[str, Any]:
    failure, reason = job.failure or (None, None)
    texts = {"arguments": json.dumps(job.arguments), "notes": json.dumps(job.notes)}
    return vars(job) | texts | {"failure": failure, "reason": reason, "priority": int(job.priority)}


def _jobs(connection: sa.Connection, query: sa.Select[Any]) -> list[Job]:
    found = []
    for row in connection.execute(query).mappings():
        values = dict(row)
        reason = values.pop("reason")
        values |= {
            "arguments": json.loads(row["arguments"]),
            "notes": json.loads(row["notes"]),
            "priority": Priority(row["priority"]),
            "state": JobState(row["state"]),
            "failure": row["failure"] and Failure(row["failure"], reason),
        }
        found.append(Job(**values))
    return found
