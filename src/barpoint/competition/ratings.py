"""The rating formula of FIBS, the First Internet Backgammon Server."""

import math
from typing import NamedTuple


class Rating(NamedTuple):
    points: float = 1500.0
    experience: int = 0
    """The sum of the lengths of the rated matches played."""


def winning_chance(player: Rating, opponent: Rating, length: int) -> float:
    return 1 / (math.pow(10, (opponent.points - player.points) * math.sqrt(length) / 2000) + 1)


def after_match(winner: Rating, loser: Rating, length: int) -> tuple[Rating, Rating]:
    """The winner's new rating and the loser's."""
    stake = 4 * math.sqrt(length) * winning_chance(loser, winner, length)

    def moved(rating: Rating, by: float) -> Rating:
        haste = max(1, 5 - rating.experience / 100)  # a newcomer finds their level sooner
        return Rating(rating.points + haste * by, rating.experience + length)

    return moved(winner, stake), moved(loser, -stake)
