import asyncio

from barpoint.services.errors import StorageError
from barpoint.services.matches import uptime
from tests.fixtures.seats import online_match


def test_uptime_stands_still_through_a_restart_a_stall_and_a_full_disk(database, monkeypatch):
    now = 1_800_000_000_000
    monkeypatch.setattr(uptime, "wall_time", lambda: now)

    def later(clock, milliseconds):
        nonlocal now
        now += milliseconds
        asyncio.run(clock.beat())
        return clock.now()

    first, second = uptime.Uptime(database), uptime.Uptime(database)
    assert [later(first, 1000) for _ in range(3)] == [0, 1000, 2000]
    assert [later(second, gap) for gap in (900, 1000, 60_000, 1000)] == [2000, 3000, 3000, 4000]
    second.pause()
    assert [later(second, 2500) for _ in range(5)] == [4000, 4000, 4000, 4000, 6500]


def test_pages_are_told_when_their_clocks_stall_and_resume(
    api, another_browser, script_dice, monkeypatch
):
    def refuse(*_):
        raise StorageError("The disk is full.")

    def reserve_once_stalled(stalled):
        while white.next("presence")["stalled"] != stalled:
            pass
        assert white.heard[-2]["type"] == "update"
        return white.view["clock"]["reserve"]["white"]

    script_dice([(3, 1)])
    with online_match(api, another_browser(), clock={"reserve": 600, "delay": 0}) as (white, _):
        white.act("roll")
        with monkeypatch.context() as outage:
            outage.setattr(uptime.uptime, "beat", refuse)
            outage.setattr(uptime, "_LONGEST_GAP", 0)
            stopped = reserve_once_stalled(True)
        assert reserve_once_stalled(False) < stopped


def test_a_stall_that_ends_between_two_looks_is_noticed_and_idleness_is_not(database, monkeypatch):
    now = 1_800_000_000_000
    monkeypatch.setattr(uptime, "wall_time", lambda: now)
    clock, stalls = uptime.Uptime(database), []
    for gap, is_in_use in (0, False), (60_000, True), (1000, True), (3500, True), (1000, True):
        now += gap
        asyncio.run(clock.beat())
        stalls.append((clock.look(is_in_use=is_in_use), clock.is_stalled))
    assert stalls == [(False, False)] * 3 + [(True, True), (True, False)]
