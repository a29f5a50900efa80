"""What the writers for other programs share: those formats know less than a record does."""

from dataclasses import replace

from barpoint.formats.record import GameRecord, MatchRecord
from barpoint.rules import Match


def scored_games(record: MatchRecord) -> list[GameRecord]:
    """The games that began, a conceded match ending in a resignation of the points still needed."""
    games = [game for game in record.games if game.final.opened or game.stated]
    if record.conceded_by and record.length and max(record.score) < record.length:
        winner = record.conceded_by.opponent
        if games and games[-1].winner is None:
            last = games.pop()
        else:
            last = GameRecord(Match(record.length, record.rules, record.score).new_game())
        games.append(replace(last, stated=(winner, record.length - record.score[winner])))
    return games or list(record.games)
