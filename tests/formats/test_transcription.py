"""Turns as a transcriber writes them, and the routes that read and export them."""

from dataclasses import replace
from random import Random

import pytest

from barpoint import Color, Match, Play, Rules
from barpoint.formats import IllegalPlay, OddityKind, SetUp, read_match
from barpoint.formats.transcription import MOST_TURNS, Fault, Place, Turn, read_turns
from barpoint.rules import Double, Drop, Take, WinKind
from tests.fixtures.evaluator import load_fake
from tests.fixtures.seats import MATCH_RULES, online_match

W, B = Color.WHITE, Color.BLACK


@pytest.fixture
def load_engine():
    return load_fake


def roll(by, dice, play="", **more):
    return Turn(by, "roll", divmod(dice, 10), play, **more)


OPENING = [
    roll(W, 31, "8/5 6/5"),
    roll(B, 65, "24/13"),
    roll(W, 42, "8/4 6/4"),
    roll(B, 21, "13/11 6/5"),
]
PASSED = [OPENING[0], Turn(B, "double"), Turn(W, "pass")]


def faults(*games, match=None):
    return read_turns(match or Match(3), games).faults


def random_match(rng):
    """The turns of a match of random legal actions, and the last board of each game."""
    match, games, finals = Match(5), [], []
    while not match.is_over:
        game, turns = match.new_game(), []
        while not game.result:
            actions = game.legal_actions()
            action = rng.choice(actions) if game.dice or rng.random() < 0.1 else actions[0]
            if isinstance(action, Play):
                turns.append(roll(game.turn, int(str(game.dice)), str(action)))
            elif deed := {Double: "double", Take: "take", Drop: "pass"}.get(type(action)):
                turns.append(Turn(game.actor, deed))
            game = game.apply(action, rng)
        match = match.record(game)
        games.append(turns)
        finals.append(game)
    return games, finals, match


@pytest.mark.parametrize("seed", range(4))
def test_a_legal_match_reads_back_as_it_was_played(seed):
    games, finals, match = random_match(Random(seed))
    reading = read_turns(Match(5), games)
    assert not reading.faults
    assert [game.final for game in reading.games] == finals
    assert reading.match == match


def test_any_turn_may_be_lost_or_repeated_and_the_damage_stays_from_there_on():
    rng = Random(1)
    games, _, _ = random_match(rng)
    for index in range(1, len(games[0]) - 1, 3):
        for copies in 0, 2:
            first = games[0][:index] + [games[0][index]] * copies + games[0][index + 1 :]
            found = faults(first, *games[1:], match=Match(5))
            assert found and min(found) >= Place(0, index)


def test_a_correction_marks_only_the_turns_that_rested_on_it():
    game = [*OPENING, roll(W, 43, "24/20* 24/21")]
    assert not faults(game)
    game[3] = roll(B, 21, "13/10")
    assert faults(game) == {(0, 4): Fault.NO_HIT}


def test_a_missed_turn_is_marked_once_and_the_later_ones_keep_their_players():
    assert faults([OPENING[0], *OPENING[2:]]) == {(0, 1): Fault.OUT_OF_TURN}


@pytest.mark.parametrize(
    ("turns", "fault"),
    [
        ([roll(B, 65, "24/18 13/9")], Fault.ILLEGAL),
        ([roll(B, 65)], Fault.ILLEGAL),
        ([roll(B, 65, "23/12")], Fault.IMPOSSIBLE),
        ([roll(B, 65, "run")], Fault.UNREADABLE),
        ([Turn(B, "roll")], Fault.NO_DICE),
        ([Turn(W, "take")], Fault.NOT_OFFERED),
        ([Turn(B, "double"), Turn(W, "beaver")], Fault.NOT_OFFERED),
        ([Turn(B, "double"), Turn(B, "take")], Fault.OUT_OF_TURN),
        ([Turn(B, "double"), OPENING[1]], Fault.UNANSWERED),
        ([*PASSED[1:], OPENING[1]], Fault.GAME_OVER),
        ([roll(B, 43, "6/2 6/3"), roll(W, 21, "24/21")], Fault.AMBIGUOUS),
    ],
)
def test_each_fault_is_named(turns, fault):
    assert faults([OPENING[0], *turns]) == {(0, len(turns)): fault}


def test_a_game_must_open_properly_and_end_before_the_next():
    assert faults([roll(W, 33, "8/5(2) 6/3(2)")]) == {(0, 0): Fault.NOT_AN_OPENING}
    assert faults([Turn(W, "double")]) == {(0, 0): Fault.NOT_AN_OPENING}
    assert faults(OPENING[:2], PASSED) == {(0, 2): Fault.UNFINISHED}
    resigned = [OPENING[0], Turn(W, "resign", resigns=WinKind.BACKGAMMON)]
    assert faults(resigned, OPENING[:1]) == {(1, 0): Fault.MATCH_OVER}


def test_the_crawford_game_has_no_double_unless_it_stood():
    assert faults(PASSED, PASSED, PASSED) == {(2, 1): Fault.ILLEGAL}
    stood = [PASSED[0], replace(PASSED[1], stands=True), PASSED[2]]
    assert not faults(PASSED, PASSED, stood)
    assert not faults(PASSED, PASSED, [OPENING[0], Turn(B, "resign")], PASSED)


def test_ties_beavers_and_raccoons_raise_the_stake_of_a_session():
    rules = Rules(crawford=False, beavers=True, raccoons=True, automatic_doubles=1)
    cube = [Turn(B, "double"), Turn(W, "beaver"), Turn(B, "beaver"), Turn(W, "take")]
    reading = read_turns(Match(None, rules), [[roll(W, 44), OPENING[0], *cube, Turn(W, "resign")]])
    assert not reading.faults and tuple(reading.match.score) == (0, 16)


def test_a_player_who_is_closed_out_need_not_roll():
    closing = "13/5(2) 13/4(2) 8/3(2) 6/2(2) 24/1*"
    game = [roll(B, 21, "24/16", stands=True), roll(W, 21, f"{closing} 24/1", stands=True)]
    reading = read_turns(Match(1), [[*game, Turn(B, "roll"), roll(W, 21, "13/10")]])
    assert not reading.faults
    assert [type(event) for event in reading.games[0].events[3:5]] == [IllegalPlay, SetUp]


def draft(*games, **more):
    def wire(turn):
        return {name: getattr(turn, name) for name in ("by", "deed", "dice", "play", "stands")}

    details = {"version": 1, "white": "Ayşe", "black": "", "event": "Club", "date": "2024-05-06"}
    turns = [[wire(turn) for turn in game] for game in games]
    return details | {"length": 3, "rules": MATCH_RULES, "games": turns} | more


def look(api, written, game=100, turn=0, **more):
    asked = {"draft": written, "game": game, "turn": turn} | more
    return api.post("/api/transcripts/look", json=asked).json()


def test_the_end_of_a_finished_game_is_the_opening_of_the_next(api):
    sight = look(api, draft(PASSED), dice=[1, 3])
    assert (sight["game"], sight["turn"], sight["board"]["turn"]) == (1, 0, "black")
    assert sight["score"] == {"white": 0, "black": 1}
    assert sight["ranked"] and sight["plays"][0]["notation"] == "8/5 6/5"
    back = look(api, draft(OPENING), 0, 1, dice=[6, 5], by="black", play="24/18 18/13")
    assert back["plays"][back["written"]]["notation"] == "24/13"


def test_plays_are_not_ranked_on_the_board_of_a_live_online_match(
    api, another_browser, script_dice
):
    script_dice([(3, 1)])
    with online_match(api, another_browser()) as pages:
        pages[0].move_on()
        sight = look(api, draft(), dice=[3, 1])
        assert not sight["ranked"]
        unranked = [str(play) for play in Match(3).new_game().open(3, 1).legal_actions()]
        assert [play["notation"] for play in sight["plays"]] == unranked
        assert look(api, draft(), dice=[4, 2])["ranked"]


@pytest.mark.parametrize("to", ["mat", "sgf", "json"])
def test_an_illegal_play_that_stood_is_exported_as_one(api, to):
    wrong = roll(B, 65, "24/18 13/9")
    refused = api.post(f"/api/transcripts/export?format={to}", json=draft([OPENING[0], wrong]))
    assert "Turn 2 of game 1" in refused.json()["message"]
    game = [OPENING[0], replace(wrong, stands=True), OPENING[2], Turn(B, "resign")]
    file = api.post(f"/api/transcripts/export?format={to}", json=draft(game)).json()
    assert file["name"] == f"Ayşe-Black-2024-05-06.{to}"
    record = read_match(file["text"].encode())
    assert record.games[0].final.position == read_turns(Match(3), [game]).games[0].final.position
    assert tuple(record.score) == (1, 0)
    assert {each.kind for each in record.oddities()} & {OddityKind.ILLEGAL_PLAY, OddityKind.SET_UP}


def test_a_draft_beyond_the_limits_or_of_another_version_is_refused(api):
    assert "3,000 turns" in look(api, draft(OPENING[:1] * (MOST_TURNS + 1)))["message"]
    assert "version" in look(api, draft(version=2))["message"]
