import pytest

from barpoint import Accept, Color, Double, Match, Phase, Refuse, Resign, Roll, SetupError, Throw
from barpoint.engine import Computer, Level, PlayerError, play_match
from barpoint.formats import read_match, write_match
from tests.fixtures.evaluator import FakeEvaluator


def first(game):
    return game.legal_actions()[0]


class Last:
    name = "Son"

    def act(self, game):
        return game.legal_actions()[-1 if game.dice else 0]


def test_a_match_is_played_out_and_can_be_written():
    record = play_match(Match(3), first, Last(), seed=1)
    assert tuple(record.players) == ("first", "Son")
    assert record.score[record.winner] == 3
    assert read_match(write_match(record, "json").encode()) == record
    assert play_match(Match(3), first, Last(), seed=1) == record
    assert play_match(Match(3), first, Last(), seed=2) != record


def test_swapping_the_seats_keeps_each_games_dice():
    one, other = (
        play_match(Match(None), *players, seed=3, games=2)
        for players in [(first, Last()), (Last(), first)]
    )
    assert len(one.games) == len(other.games) == 2
    for games in zip(one.games, other.games, strict=True):
        rolls = [[event for event in game.events if isinstance(event, Roll)] for game in games]
        assert rolls[0][:20] == rolls[1][:20]


def test_the_computer_plays_on_when_its_resignation_is_refused(monkeypatch):
    monkeypatch.setattr("barpoint.engine.computer.certain_loss", lambda position: 1)

    def stubborn(game):
        return Refuse() if game.phase is Phase.RESIGNED else first(game)

    computer = Computer(FakeEvaluator(), Level.EASY, seed=1)
    record = play_match(Match(1), stubborn, computer, seed=1)
    assert record.players.black == "barpoint Easy"
    assert record.games[0].events.count(Refuse()) == 1
    assert record.games[0].ending == "borne_off"


def test_a_player_may_resign():
    record = play_match(Match(1), lambda game: Resign(), first, seed=1)
    assert (record.winner, record.games[0].events[-1]) == (Color.BLACK, Accept())


@pytest.mark.parametrize(
    ("choice", "cause"),
    [
        (Roll(6, 6), "cannot choose them"),
        (Resign(color=Color.BLACK), "only for itself"),
        (Resign(), "just been refused"),
        (Double(), "without the doubling cube|already rolled"),
        (Throw(), "already rolled"),
        ("8/5 6/5", "not an action"),
    ],
)
def test_a_player_that_breaks_the_rules_is_named(choice, cause):
    def cheat(game):
        return choice

    def honest(game):
        return game.legal_actions()[-1]

    with pytest.raises(PlayerError, match=f"White, cheat, chose .*({cause})"):
        play_match(Match(1), cheat, honest, seed=1)


@pytest.mark.parametrize("mistake", ["hard", Level.HARD, Computer])
def test_what_is_no_player_is_named(mistake):
    with pytest.raises(PlayerError, match="is not a player"):
        play_match(Match(1), first, mistake)


def test_a_session_needs_an_end():
    with pytest.raises(SetupError, match="number of games"):
        play_match(Match(None), first, first)
