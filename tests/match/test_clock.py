from barpoint import ByColor, Color, Rules
from barpoint.match import log
from barpoint.match.state import MatchState

SETUP = log.Setup(
    mode="online",
    length=3,
    rules=Rules(),
    seats={color: log.Seat() for color in Color},
    clock=log.TimeControl(reserve=20, delay=8),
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
