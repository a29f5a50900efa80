from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from barpoint import (
    Accept,
    Beaver,
    ByColor,
    Color,
    Crawford,
    Cube,
    Double,
    Drop,
    Ending,
    Game,
    IllegalActionError,
    Match,
    Open,
    Phase,
    Position,
    Preset,
    Raccoon,
    Refusal,
    Refuse,
    Resign,
    Roll,
    Rules,
    SetupError,
    Take,
    WinKind,
)
from barpoint.formats import read_id
from tests.rules.samples import records

WHITE, BLACK = Color
START = "-b----E-C---eE---c-e----B-"
GAMMON = "XGID=-A-----a-----------n------:0:0:1:21:0:0:0:0:10"
BACKGAMMON = "XGID=-A----a------------n------:0:0:1:21:0:0:0:0:10"


def refusal_of(game, action):
    with pytest.raises(IllegalActionError) as error:
        game.apply(action)
    return error.value.refusal


def win(match, color, cube=1):
    game = replace(match.new_game().open(1, 2), cube=Cube(cube))
    return match.record(game.resign(color=color.opponent).accept())


def test_the_higher_die_starts_and_plays_both():
    game = Match(5).new_game()
    assert game.open(4, 4) == game
    assert (game.phase, game.actor) == (Phase.OPENING, None)
    game = game.open(white=2, black=5)
    assert (game.turn, game.dice, game.phase) == (BLACK, Roll(5, 2), Phase.MOVE)


@pytest.mark.parametrize(
    ("xgid", "points"),
    [
        ("-A-----------------n------:1:1:1:21:0:0:0:0:10", 2),
        ("-A-----a-----------n------:1:1:1:21:0:0:0:0:10", 4),
        ("-A----a------------n------:1:1:1:21:0:0:0:0:10", 6),
        ("aA-----------------n------:6:1:1:21:0:0:0:0:10", 192),
        ("-A-----a-----------n------:0:0:1:21:0:0:1:0:10", 1),
        ("-A-----a-----------n------:1:1:1:21:0:0:1:0:10", 4),
    ],
)
def test_bearing_off_scores(xgid, points):
    result = read_id(xgid).play("1/off").result
    assert (result.winner, result.points, result.ending) == (WHITE, points, Ending.BORNE_OFF)


@pytest.mark.parametrize(
    ("rules", "xgid", "kind", "points"),
    [
        (Preset.SINGLE.rules, GAMMON, WinKind.GAMMON, 1),
        (Preset.TAVLA.rules, BACKGAMMON, WinKind.BACKGAMMON, 3),
        (Rules(backgammons=False), BACKGAMMON, WinKind.BACKGAMMON, 2),
    ],
)
def test_a_win_keeps_its_name_whatever_it_counts(rules, xgid, kind, points):
    result = replace(read_id(xgid), rules=rules).play("1/off").result
    assert (result.kind, result.points) == (kind, points)


@pytest.mark.parametrize("turn", [1, -1])
def test_a_board_that_is_already_won_has_its_winner_whoever_is_on_roll(turn):
    game = read_id(f"-------a-----------n------:0:0:{turn}:00:0:0:0:0:10")
    assert (game.result.winner, game.result.kind, game.actor) == (WHITE, WinKind.GAMMON, None)


def test_a_one_point_match_has_no_crawford_game():
    assert Match(1, crawford=Crawford.DURING).crawford is Crawford.BEFORE


def test_a_pass_loses_the_value_before_the_double():
    game = read_id(f"{START}:1:1:1:00:1:3:0:9:10")
    assert Match.of(game).record(game.double().drop()).score == ByColor(3, 3)


def test_a_take_turns_the_cube_and_gives_it_to_the_taker():
    doubled = Game().double()
    assert (doubled.actor, doubled.cube) == (BLACK, Cube())
    game = doubled.take()
    assert (game.actor, game.cube) == (WHITE, Cube(2, BLACK))
    assert refusal_of(game, Double()) is Refusal.NOT_YOUR_CUBE
    assert game.roll(Roll(6, 5)).play("24/13").may_double


def test_the_crawford_game_comes_once():
    game = read_id("-A-----------------n------:1:1:1:21:2:1:0:5:10")
    match = Match.of(game).record(game.play("1/off"))
    assert (match.score, match.new_game().crawford) == (ByColor(4, 1), Crawford.DURING)
    match = win(match, BLACK)
    assert match.crawford is Crawford.AFTER
    match = win(match, BLACK, cube=2)
    assert (match.score, match.crawford) == (ByColor(4, 4), Crawford.AFTER)


def test_nobody_doubles_in_the_crawford_game():
    assert refusal_of(read_id(f"{START}:0:0:1:00:2:4:1:5:10"), Double()) is Refusal.CRAWFORD_GAME
    assert read_id(f"{START}:0:0:1:00:2:4:0:5:10").may_double
    assert win(Preset.NO_CRAWFORD.match(3), WHITE, cube=2).crawford is Crawford.AFTER


def test_automatic_doubles_leave_the_cube_centred_up_to_their_limit():
    game = Match(None, Rules(automatic_doubles=2, jacoby=True)).new_game()
    game = game.open(1, 1).open(2, 2).open(3, 3).open(3, 1)
    assert game.cube == Cube(4)
    assert game.multiplier(WinKind.GAMMON) == 1


def test_beavers_and_raccoons_leave_the_cube_with_the_player_first_doubled():
    beavered = Game(rules=Rules(beavers=True, raccoons=True)).double().beaver()
    assert (beavered.actor, beavered.take().cube) == (WHITE, Cube(4, BLACK))
    assert (beavered.drop().result.winner, beavered.drop().result.points) == (BLACK, 2)
    raccooned = beavered.raccoon()
    assert (raccooned.actor, raccooned.take().cube) == (BLACK, Cube(8, BLACK))
    assert raccooned.take().actor is WHITE


def test_a_cube_at_its_limit_stays_there():
    game = Game(cube=Cube(2, WHITE), cube_limit=4, rules=Rules(beavers=True)).double()
    assert not game.may_beaver
    unopened = Game(rules=Rules(automatic_doubles=3), opened=False, cube_limit=2)
    assert unopened.open(1, 1).open(2, 2).cube == Cube(2)
    game = game.take().roll(Roll(6, 5)).play("24/13")
    assert refusal_of(game, Double()) is Refusal.CUBE_AT_LIMIT


def test_every_game_of_nackgammon_starts_with_four_checkers_back():
    match = win(Preset.NACKGAMMON.match(), WHITE)
    assert match.new_game().position == Position.from_id("4Dl4ADbgOXgANg")
    assert Position.NACKGAMMON.pips == (194, 194)


def test_a_resignation_is_an_offer():
    game = Game(cube=Cube(2, WHITE), dice=Roll(3, 1))
    offer = game.resign(WinKind.GAMMON, BLACK)
    assert offer.actor is WHITE
    assert offer.refuse() == game
    assert (offer.accept().result.winner, offer.accept().result.points) == (WHITE, 4)


@pytest.mark.parametrize(
    ("game", "action", "refusal"),
    [
        (Match(3).new_game(), Roll(3, 1), Refusal.NOT_OPENED),
        (Game(), Open(3, 1), Refusal.ALREADY_OPENED),
        (Game(), Position.START.plays(Roll(3, 1))[0], Refusal.ROLL_FIRST),
        (Game(dice=Roll(2, 2)), Position.START.plays(Roll(3, 1))[0], Refusal.OTHER_POSITION),
        (Game(dice=Roll(3, 1)), Roll(6, 6), Refusal.ALREADY_ROLLED),
        (Game(dice=Roll(3, 1)), Double(), Refusal.ALREADY_ROLLED),
        (Game().double(), Roll(3, 1), Refusal.ANSWER_DOUBLE),
        (Game().double(), Resign(), Refusal.ANSWER_DOUBLE),
        (Game().resign(), Roll(3, 1), Refusal.ANSWER_RESIGNATION),
        (Game(), Take(), Refusal.NO_DOUBLE_OFFERED),
        (Game(), Accept(), Refusal.NO_RESIGNATION_OFFERED),
        (Game(rules=Preset.TAVLA.rules), Double(), Refusal.NO_CUBE),
        (Game(length=1), Double(), Refusal.NO_CUBE),
        (Game(cube=Cube(32768, WHITE)), Double(), Refusal.CUBE_AT_LIMIT),
        (Game().double(), Beaver(), Refusal.NO_BEAVERS),
        (Game(rules=Rules(beavers=True)).double().beaver(), Raccoon(), Refusal.NO_RACCOONS),
        (Game().double().drop(), Drop(), Refusal.GAME_OVER),
        (Game().double().drop(), Refuse(), Refusal.GAME_OVER),
    ],
)
def test_actions_out_of_place(game, action, refusal):
    assert refusal_of(game, action) is refusal


def test_a_forged_play_is_refused():
    play = Position.START.plays(Roll(3, 1))[0]
    forged = replace(play, steps=play.steps[:1])
    assert refusal_of(Game(dice=Roll(3, 1)), forged) is Refusal.PLAY_INCOMPLETE


def test_a_match_takes_only_its_own_finished_games():
    match = Match(3)
    with pytest.raises(IllegalActionError, match="not over"):
        match.record(match.new_game())
    with pytest.raises(IllegalActionError, match="score and rules"):
        match.record(Game().double().drop())


def test_a_match_ends_by_points_or_by_conceding():
    assert win(Match(3), BLACK, cube=4).winner is BLACK
    assert not win(Match(None), BLACK, cube=64).is_over
    conceded = Match(7).concede(WHITE)
    assert conceded.winner is BLACK
    with pytest.raises(IllegalActionError, match="match is over"):
        conceded.new_game()


def test_the_presets():
    table = {
        preset.value: (match.length, match.rules.cube, match.rules.gammons, match.rules.crawford)
        for preset in Preset
        if (match := preset.match())
    }
    assert table == {
        "single": (1, False, False, False),
        "match": (5, True, True, True),
        "no_crawford": (5, True, True, False),
        "tavla": (5, False, True, False),
        "unlimited": (None, True, True, False),
        "nackgammon": (5, True, True, True),
    }


@pytest.mark.parametrize(
    "make",
    [
        lambda: Preset.MATCH.match(26),
        lambda: Preset.SINGLE.match(3),
        lambda: Match(0),
        lambda: Match(5, Rules(jacoby=True)),
        lambda: Rules(raccoons=True),
        lambda: Rules(cube=False, beavers=True),
        lambda: Rules(cube=False, jacoby=True),
        lambda: Position.from_id("4HPwATDgc/ABM"),
        lambda: Cube(3),
        lambda: Game(cube_limit=3),
        lambda: Game(cube_limit=1, cube_offers=1),
        lambda: Game(length=3, score=ByColor(3, 0)),
        lambda: Game(length=5, crawford=Crawford.DURING),
    ],
)
def test_impossible_settings(make):
    with pytest.raises(SetupError):
        make()


@pytest.mark.parametrize("preset", Preset)
@settings(max_examples=3)
@given(data=st.data())
def test_random_matches_add_up(preset, data):
    record = data.draw(records(preset.match(), most_games=9))
    totals = [sum(g.points for g in record.games if g.winner is color) for color in Color]
    assert totals == list(record.games[-1].score_after)
    assert (record.winner is None) == (preset is Preset.UNLIMITED)
    assert not list(record.oddities())
