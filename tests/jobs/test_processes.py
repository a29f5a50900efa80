"""The process that computes slices, and `barpoint worker`."""

import asyncio
import contextlib
import os
import subprocess
import sys

import pytest

from barpoint.services.jobs import runner
from barpoint.services.jobs.kinds import review
from barpoint.services.jobs.workshop import ChildProcess, WorkshopLostError
from tests.fixtures import slices
from tests.fixtures.evaluator import load_fake
from tests.fixtures.jobs import PATIENCE, finished, job_in_state, job_of, upload


def test_the_child_works_apart_and_at_once_and_is_replaced_when_lost():
    async def use(workshop):
        process, niceness, network = await workshop.run(slices.describe)
        assert (process != os.getpid(), niceness > os.nice(0), network) == (True, True, "fake")
        assert await asyncio.gather(*map(workshop.run, [slices.meet] * 2)) == ["met"] * 2
        assert await workshop.run(slices.refuse) == ("too_large", "Too long.")
        with pytest.raises(WorkshopLostError):
            await workshop.run(slices.crash)
        assert (await workshop.run(slices.describe))[0] != process

    with contextlib.closing(ChildProcess(load_fake)) as workshop:
        asyncio.run(use(workshop))


def test_the_child_ends_with_a_parent_that_is_killed():
    # The child shares the parent's standard error, which is only closed when both have ended.
    program = "from tests.fixtures import slices; slices.start_a_child_and_die()"
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=PATIENCE)
    assert (ended.stdout, ended.stderr) == (b"fake\n", b"")


def test_a_job_that_keeps_ending_its_process_fails(api, monkeypatch):
    workshop, attempts = api.app.state.services.jobs.runner.workshop, []

    async def run(work, run=workshop.run):
        if work.func is review.judge_some:
            attempts.append(work)
            raise WorkshopLostError
        return await run(work)

    monkeypatch.setattr(workshop, "run", run)
    failed = job_in_state(api, job_of(api, upload(api)), "failed")
    assert (failed["failure"]["code"], len(attempts)) == ("engine_failed", 3)


@pytest.mark.parametrize("arguments", [[], ["--database", "sqlite:///unmade.db"]])
def test_a_worker_is_refused_on_sqlite(barpoint, arguments, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("BARPOINT_DATABASE", raising=False)
    refused = barpoint("worker", *arguments)
    assert (refused.status, refused.stderr.count("\n")) == (1, 1)
    assert "on SQLite the server runs every job itself" in refused.stderr
    assert list(tmp_path.iterdir()) == []


@pytest.fixture
def idle_server(monkeypatch):
    monkeypatch.setattr(runner.Runner, "start", lambda _: None)


@pytest.fixture
def database_url(postgresql):
    return postgresql.new_database()


def test_a_worker_runs_the_jobs_of_a_server(database_url, idle_server, api, tmp_path):
    command = [sys.executable, "-m", "tests.fixtures.launcher", tmp_path, "fake", "worker"]
    worker = subprocess.Popen([*command, "--database", database_url], stderr=subprocess.PIPE)
    try:
        assert finished(api, upload(api))["listing"]["network"] == "fake"
        worker.terminate()
        assert (worker.communicate(timeout=PATIENCE)[1], worker.returncode) == (b"", 0)
    finally:
        worker.kill()
