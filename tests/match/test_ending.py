"""Who wins when someone leaves, and when a clocked game may begin."""

import pytest

from barpoint import Color, Rules
from barpoint.formats import read_id, read_match, write_match
from barpoint.match import ending, log, referee, seating
from barpoint.match.errors import RefereeError
from barpoint.match.records import record_of
from barpoint.match.state import MatchState, Share
from barpoint.rules.options import STANDARD_RULES

WHITE, BLACK = Color
START = "-b----E-C---eE---c-e----B-"
CLOCK = log.TimeControl(reserve=60, delay=5)


class Table:
    def __init__(self, mode, length=None, rules=STANDARD_RULES, **terms):
        setup = seating.setup_for(seating.Terms(mode=mode, length=length, rules=rules, **terms), "")
        state = MatchState.new("test", setup)
        self.state = state._replace(
            seats=dict.fromkeys(Color, log.Seat()), shares=(Share("", "0" * 64),)
        )
        self.entries = []

    def append(self, *entries, at=0):
        for entry in entries:
            self.state = self.state.apply(entry, at)
            self.entries.append(entry)
        return self.state

    def ask(self, color, request, seq=None, **how):
        seq = self.state.seq if seq is None else seq
        referee.check(self.state, [color], seq, request, may_claim=True)
        return self.append(referee.entry_for(self.state, [color], request, **how))

    def white_wins(self, kind):
        throw = log.Thrown(dice=(1, 3), opening=True)
        return self.append(throw, log.Resigned(kind=kind), log.Called(type="accept"))

    def white_opens(self):
        return self.append(log.NextGame(), log.Thrown(dice=(3, 1), opening=True))

    @property
    def outcome(self):
        record = read_match(write_match(record_of(self.state, self.entries, ""), "json").encode())
        assert (record.winner, record.score) == (self.state.result.winner, self.state.score)
        return record.winner, *record.score


@pytest.mark.parametrize(
    ("lead", "outcome"), [(5, (WHITE, 5, 1)), (1, (None, 1, 1)), (0, (BLACK, 0, 1))]
)
def test_leaving_a_session_forfeits_only_the_game_in_hand(lead, outcome):
    table = Table("computer", position=f"XGID={START}:0:0:1:31:{lead}:0:0:0:10")
    assert table.ask(WHITE, "concede").result.by is WHITE
    assert table.outcome == outcome


def test_a_session_that_is_claimed_between_games_goes_to_its_leader():
    table = Table("online")
    table.white_wins("backgammon")
    assert table.ask(BLACK, "claim").result.by is WHITE
    assert table.outcome == (WHITE, 3, 0)


@pytest.mark.parametrize(("color", "way"), [(WHITE, "concede"), (BLACK, "claim")])
@pytest.mark.parametrize("has_moved", [False, True])
def test_a_game_that_the_trailer_began_alone_costs_the_leader_nothing(color, way, has_moved):
    table = Table("online")
    table.white_wins("single")
    table.white_opens()
    if has_moved:
        table.ask(WHITE, log.Played(steps=[(8, 3), (6, 1)]))
    table.ask(color, way)
    assert table.outcome == ((None, 1, 1) if has_moved else (WHITE, 1, 0))


@pytest.mark.parametrize(
    ("board", "dice", "kind"),
    [
        (START, "31", "single"),
        ("-----ED-C--------a-dbbbbbC", "00", "gammon"),  # three on the bar against a closed board
        ("------NA-----------gh-----", "00", "single"),  # one pip from home
        ("------N----------------Ab-", "00", "backgammon"),
        ("------M----------------Ab-", "00", "single"),  # a checker is off
    ],
)
def test_a_forfeit_counts_as_the_race_stands(board, dice, kind):
    game = read_id(f"XGID={board}:0:0:1:{dice}:0:0:0:0:10")
    assert ending.forfeit_kind(game, WHITE).name.lower() == kind


def test_whoever_faces_a_double_forfeits_no_more_than_a_pass():
    game = read_id("XGID=------N----------------Ab-:0:0:-1:00:0:0:0:0:10").double()
    assert ending.forfeit_kind(game, WHITE).name == "SINGLE"


@pytest.mark.parametrize("color", Color)
def test_on_one_device_either_player_concedes_between_games(color):
    table = Table("device", 5)
    table.white_wins("single")
    table.ask(color, "concede")
    assert table.outcome == (color.opponent, 1, 0)


def test_nackgammon_that_is_conceded_between_games_can_be_exported_as_text():
    table = Table("device", 5, Rules(nackgammon=True))
    table.white_wins("single")
    record = record_of(table.ask(WHITE, "concede"), table.entries, "")
    assert read_match(write_match(record, "mat").encode()).winner is BLACK


@pytest.mark.parametrize(("lead", "winner"), [(5, WHITE), (0, BLACK)])
def test_a_session_of_the_first_release_goes_to_its_leader_if_it_has_one(lead, winner):
    table = Table("computer", position=f"XGID={START}:0:0:1:31:{lead}:0:0:0:10")
    stored = '{"type":"ended","result":{"winner":"black","ending":"conceded"}}'
    assert table.append(log.read_entry(stored)).result.by is WHITE
    assert table.outcome == (winner, lead, 0)


def test_a_clocked_game_waits_for_both_even_if_they_ask_at_once():
    table = Table("online", 5, clock=CLOCK)
    seq = table.white_wins("single").seq
    assert table.ask(BLACK, "next_game").game.result
    with pytest.raises(RefereeError, match="opponent is not ready"):
        table.ask(BLACK, "next_game")
    state = table.ask(WHITE, "next_game", seq)
    assert (state.game.phase, state.ready) == ("opening", None)


@pytest.mark.parametrize("is_first", [True, False])
def test_a_clocked_game_waits_for_an_absent_player_as_long_as_stated(is_first):
    table = Table("online", 5, clock=CLOCK)
    if not is_first:
        table.white_wins("single")
    state = table.ask(BLACK, "roll" if is_first else "next_game", is_alone=True)
    assert state.clock.running is referee.timeout(state, referee.READY_MILLISECONDS - 1) is None
    due = referee.timeout(state, referee.READY_MILLISECONDS)
    assert due.type == ("thrown" if is_first else "next_game")
    assert table.append(due).ready is None
