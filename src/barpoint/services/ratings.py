"""Rating a match, in the transaction that ends it."""

import sqlalchemy as sa

from barpoint.competition.ratings import after_match
from barpoint.match.state import MatchState
from barpoint.services.errors import Refusal
from barpoint.services.times import wall_time
from barpoint.storage import accounts, ratings
from barpoint.storage.database import lock


def lock_results(connection: sa.Connection) -> None:
    """One lock for all ratings and events, since a transaction may end several matches."""
    lock(connection, "results")


def check_may_be_rated(connection: sa.Connection, player: str) -> None:
    if not accounts.of_player(connection, player):
        raise Refusal("sign_in", "A rated match is between two accounts. Sign in first.")


def rate(connection: sa.Connection, ended: MatchState) -> None:
    color, length = ended.result and ended.result.winner, ended.setup.length
    if not (ended.setup.rated and color and length):
        return
    players = [ended.seats[each].player or "" for each in (color, color.opponent)]
    lock_results(connection)
    if len(accounts.of_players(connection, players)) < 2:
        return  # one has been deleted since
    (winner, loser), now = players, wall_time()
    before = ratings.of_players(connection, players)
    after = after_match(before[winner], before[loser], length)
    for player, opponent, rating in zip(players, players[::-1], after, strict=True):
        change = ratings.Change(
            player=player,
            experience=rating.experience,
            match_id=ended.id,
            opponent=opponent,
            at=now,
            length=length,
            won=player == winner,
            change=rating.points - before[player].points,
            points=rating.points,
        )
        ratings.add(connection, change)
