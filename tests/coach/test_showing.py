from barpoint import Game, Play, Roll
from barpoint.coach import play_out


def test_a_roll_is_played_by_the_side_that_the_reason_means(engine):
    game = Game(dice=Roll(2, 1))
    slot = Play.parse("13/11 6/5", game.position, game.dice)
    assert "20*" in str(play_out(engine, game, slot, Roll(6, 4), own=False))
    assert play_out(engine, game, slot, Roll(6, 4), own=True).result.opponent[5] == 2


def test_the_rolls_of_a_cube_reason_are_the_doublers(engine):
    doubled = Game().double()
    assert str(play_out(engine, doubled, None, Roll(3, 1), own=False)) == "8/5 6/5"
