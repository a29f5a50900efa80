"""Commands that wait together for a busy journal's next commit."""

import asyncio
import json

import pytest

from barpoint.match import log
from barpoint.match.state import MatchState
from barpoint.services.errors import StorageError
from barpoint.services.matches import journal as writing
from barpoint.services.matches.journal import Journal

SEATS = {"white": {"name": "Ann", "browser": "f00d"}, "black": {"level": 3}}
SETUP = {"mode": "computer", "length": None, "rules": {}, "seats": SEATS, "seed": "00"}


class Ledger:
    """In place of the database. It notes which matches share each commit."""

    is_postgresql = False

    def __init__(self, monkeypatch):
        self.commits, self.errors = [], []
        monkeypatch.setattr(writing.matches, "append", self.append)
        monkeypatch.setattr(writing.keeping, "store_consequences", lambda *_: None)

    def append(self, _, rows):
        self.commits.append("".join(row.match_id for row in rows))
        if self.errors:
            raise self.errors.pop()
        return {row.match_id for row in rows}

    async def write(self, work, urgent):
        return work(None)


@pytest.fixture
def ledger(monkeypatch):
    return Ledger(monkeypatch)


@pytest.fixture
def endless_pace(monkeypatch):
    monkeypatch.setattr(writing, "_PACE_PER_ENTRY", 1e6)
    monkeypatch.setattr(writing, "_SLOWEST_PACE", 1e6)


def run(ledger, scenario):
    async def main():
        journal = Journal(ledger)
        async with asyncio.timeout(60):
            await scenario(journal, asyncio.create_task(journal.run()))

    asyncio.run(main())


async def append(journal, match_id):
    state = MatchState.new(match_id, log.read_setup(json.dumps(SETUP), log.VERSION))
    return await journal.append(state, log.NextGame(), state, 0)


async def move(journal, match_id):
    await journal.gather()
    return await append(journal, match_id)


@pytest.mark.usefixtures("endless_pace")
def test_a_lone_move_never_waits(ledger):
    async def scenario(journal, _):
        for match_id in "abc":
            assert await move(journal, match_id)

    run(ledger, scenario)
    assert ledger.commits == ["a", "b", "c"]


@pytest.mark.parametrize("errors", [[], [StorageError("away")]])
def test_those_who_gathered_are_in_the_next_commit_even_after_a_failed_one(
    ledger, errors, monkeypatch
):
    sleep, is_time = asyncio.sleep, asyncio.Event()
    monkeypatch.setattr(asyncio, "sleep", lambda delay: is_time.wait() if delay else sleep(0))
    ledger.errors += errors

    async def scenario(journal, _):
        first = await asyncio.gather(*(move(journal, m) for m in "ab"), return_exceptions=True)
        assert first == 2 * (errors or [True])
        # The computer's move does not gather.
        later = asyncio.gather(move(journal, "c"), move(journal, "d"), append(journal, "e"))
        await sleep(0)
        is_time.set()
        assert await later == 3 * [True]

    run(ledger, scenario)
    assert ledger.commits == ["ab", "ecd"]


@pytest.mark.usefixtures("endless_pace")
def test_stopping_releases_those_who_gathered(ledger):
    async def scenario(journal, running):
        await asyncio.gather(move(journal, "a"), move(journal, "b"))
        waiting = asyncio.create_task(journal.gather())
        await asyncio.sleep(0)
        assert not waiting.done()
        running.cancel()
        await waiting

    run(ledger, scenario)
