import asyncio

from barpoint import ByColor, Color, Rules
from barpoint.server.protocol.match import ClockSetting
from barpoint.services.matches import log, uptime
from barpoint.services.matches.state import MatchState

SETUP = log.Setup(
    mode="online",
    length=3,
    rules=Rules(),
    seats={color: log.Seat() for color in Color},
    clock=ClockSetting(reserve=20, delay=8),
)
OPENING = [
    (100, log.Thrown(dice=(3, 1), opening=True)),
    (103, log.Played(steps=[(8, 3), (6, 1)])),
]


def clock_after(*entries):
    state = MatchState.new("test", SETUP)
    for second, entry in [*OPENING, *entries]:
        state = state.apply(entry, 1000 * second)
    return state.clock


def test_a_turn_has_one_delay_which_never_accumulates():
    clock = clock_after(
        (109, log.Thrown(dice=(6, 5), opening=False)), (115, log.Played(steps=[(24, 6), (18, 5)]))
    )
    assert (clock.reserve, clock.delay) == (ByColor(60_000, 56_000), 8000)
    assert clock.out_of_time(115_000 + 67_999) is None
    assert clock.out_of_time(115_000 + 68_000) is Color.WHITE


def test_a_double_passes_the_clock_and_the_end_of_a_game_stops_it():
    clock = clock_after((104, log.Called(type="double")), (122, log.Called(type="drop")))
    assert clock.at(10**9).reserve == ByColor(50_000, 60_000)


def test_a_refused_resignation_earns_no_time():
    clock = clock_after((110, log.Resigned(kind="single")), (111, log.Called(type="refuse")))
    assert clock.at(116_000).reserve == ByColor(60_000, 55_000)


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
