import asyncio

from barpoint.services.matches import uptime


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
