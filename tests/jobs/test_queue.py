"""The queue's rows, against a model, with workers that stall, vanish and come back."""

from dataclasses import dataclass, replace

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from barpoint.storage import jobs, players
from barpoint.storage.jobs import STOPPED, UNFINISHED, Failure, Job, JobState, Priority

OWNERS, KINDS, LEASE_MS, SLICES = ["ann", "bora", "cy"], ["review", "upload"], 10, 2


@dataclass
class Expected:
    job: Job
    state: JobState = JobState.WAITING
    slices: int = 0
    holder: Job | None = None

    def is_held_by(self, lease):
        return self.holder is not None and self.holder.lease == lease.lease


class Queue(RuleBasedStateMachine):
    def __init__(self, connection):
        super().__init__()
        self.connection, self.now = connection, 0
        connection.execute(jobs.jobs.delete())
        connection.execute(jobs.turns.delete())
        self.expected, self.line, self.leases = [], [], []
        for owner in OWNERS[:2]:
            self.add(owner, "review", Priority.NORMAL)

    def pick(self, among, number):
        return among[number % len(among)]

    def is_free(self, entry):
        has_run_out = entry.holder and entry.holder.until <= self.now
        return entry.state is JobState.WAITING or has_run_out

    def become(self, entry, state, holder=None):
        entry.state, entry.holder = state, holder
        working = {each.job.owner for each in self.expected if each.state in UNFINISHED}
        self.line = [owner for owner in dict.fromkeys([*self.line, *working]) if owner in working]

    @rule(
        owner=st.sampled_from(OWNERS), kind=st.sampled_from(KINDS), rank=st.sampled_from(Priority)
    )
    def add(self, owner, kind, rank):
        job = jobs.add(self.connection, Job(owner, kind, len(self.expected), priority=rank))
        self.expected.append(Expected(job))
        self.become(self.expected[-1], JobState.WAITING)

    @rule(
        later=st.sampled_from([LEASE_MS, LEASE_MS - 1, 0]),
        kinds=st.sampled_from([KINDS, KINDS[:1], KINDS[1:]]),
        busy=st.lists(st.tuples(st.sampled_from(OWNERS), st.sampled_from(KINDS)), max_size=2),
    )
    def take(self, later, kinds, busy):
        self.now += later
        free = [
            entry
            for entry in self.expected
            if self.is_free(entry)
            and entry.job.kind in kinds
            and (entry.job.owner, entry.job.kind) not in busy
        ]
        first = jobs.next_up(self.connection, self.now, kinds, busy)
        if not free:
            assert first is None
            return
        due = min(free, key=lambda e: (self.line.index(e.job.owner), e.job.priority, e.job.created))
        assert first.id == due.job.id
        lease = jobs.take(self.connection, first, self.now, LEASE_MS)
        assert jobs.take(self.connection, first, self.now, LEASE_MS) is None, "a second worker"
        self.leases.append((due, lease))
        self.line.remove(lease.owner)
        self.become(due, JobState.RUNNING, lease)

    @precondition(lambda self: self.leases)
    @rule(number=st.integers(0, 9), fails=st.booleans())
    def end_a_slice(self, number, fails):
        entry, lease = self.leases.pop(number % len(self.leases))
        slices = lease.notes.get("slices", 0) + (not fails)
        state = JobState.DONE if slices == SLICES else JobState.WAITING
        after = replace(lease, state=state, notes={"slices": slices}, until=None)
        if fails:
            after = replace(after, state=JobState.FAILED, failure=Failure("malformed", "Why."))
        jobs.save(self.connection, lease, after)
        if entry.is_held_by(lease):
            entry.slices += not fails
            self.become(entry, after.state)

    @precondition(lambda self: self.leases)
    @rule(number=st.integers(0, 9))
    def renew(self, number):
        entry, lease = self.pick(self.leases, number)
        jobs.renew(self.connection, lease, self.now + LEASE_MS)
        if entry.is_held_by(lease):
            entry.holder = replace(lease, until=self.now + LEASE_MS)

    @rule()
    def restart(self):
        jobs.end_leases(self.connection)
        for entry in self.expected:
            if entry.state is JobState.RUNNING:
                self.become(entry, JobState.WAITING)

    @rule(number=st.integers(0, 20))
    def cancel(self, number):
        entry = self.pick(self.expected, number)
        jobs.cancel(self.connection, entry.job, None)
        if entry.state in UNFINISHED:
            self.become(entry, JobState.CANCELLED)

    @rule(number=st.integers(0, 20), owner=st.sampled_from(OWNERS))
    def retry(self, number, owner):
        entry = self.pick(self.expected, number)
        jobs.retry(self.connection, owner, jobs.named(entry.job.id))
        if entry.state in STOPPED and owner == entry.job.owner:
            self.become(entry, JobState.WAITING)

    @rule(number=st.integers(0, 20), owner=st.sampled_from(OWNERS))
    def remove(self, number, owner):
        entry = self.pick(self.expected, number)
        jobs.remove(self.connection, owner, jobs.named(entry.job.id))
        if owner == entry.job.owner:
            self.become(entry, None)

    @invariant()
    def each_slice_counts_once_and_only_a_failed_job_has_a_reason(self):
        stored = {
            job.id: (job.state, job.notes.get("slices", 0), job.failure is not None)
            for owner in OWNERS
            for job in jobs.select(self.connection, owner, jobs.of_kind(*KINDS))
        }
        assert stored == {
            entry.job.id: (entry.state, entry.slices, entry.state is JobState.FAILED)
            for entry in self.expected
            if entry.state
        }

    @invariant()
    def only_a_jobs_latest_lease_holds(self):
        for entry, lease in self.leases[-3:]:
            assert jobs.holds(self.connection, lease) == entry.is_held_by(lease)

    def teardown(self):
        """Whatever has happened, one worker can finish all that is left."""
        while any(entry.state in UNFINISHED for entry in self.expected):
            self.take(LEASE_MS, KINDS, [])
            self.end_a_slice(len(self.leases) - 1, fails=False)
        assert self.connection.execute(jobs.turns.select()).all() == []


def test_the_queue_agrees_with_its_model(database_url, database):
    examples = settings().max_examples // (10 if database.is_postgresql else 3)
    with database.transaction() as connection:
        for owner in OWNERS:
            players.enrol(connection, owner, 0)
        few = settings(max_examples=examples, stateful_step_count=25)
        run_state_machine_as_test(lambda: Queue(connection), settings=few)
