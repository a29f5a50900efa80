"""Ratings, profiles, the lobby, and what waits for a player."""

from datetime import datetime

from barpoint.match.state import Status
from barpoint.server.protocol.base import Model, Side
from barpoint.server.protocol.game import Tally
from barpoint.server.protocol.match import ClockSetting, MatchResult, Players


class LadderRung(Model):
    place: int
    """Equal ratings share one."""
    name: str
    rating: float
    experience: int
    wins: int
    losses: int
    pr: float | None
    """Over the last 20 rated matches that have been judged. None under 50 decisions."""


class Leaderboard(Model):
    players: list[LadderRung]
    more: bool
    you: LadderRung | None


class RatedResult(Model):
    match_id: str | None
    """Given only to its two players."""
    opponent: str | None
    """None for an account that has been deleted."""
    ended: datetime
    length: int
    won: bool
    change: float
    rating: float
    """After the match."""
    pr: float | None
    """None until the match has been judged, and under three decisions."""


class RatedResults(Model):
    results: list[RatedResult]
    """The newest first."""
    before: int | None
    """What to ask for the older ones with, if there are any."""


class RatingPoint(Model):
    at: datetime
    rating: float


class HeadToHead(Model):
    """Rated matches, as the profile's player won and lost them."""

    name: str
    wins: int
    losses: int


class Profile(RatedResults):
    name: str
    joined: datetime
    is_you: bool
    standing: LadderRung | None
    """None before the first rated match."""
    best: float | None
    history: list[RatingPoint]
    """The rating after each match, oldest first. A long history is thinned to 200 at most."""
    rivals: list[HeadToHead]
    against_you: HeadToHead | None


class PlayerNames(Model):
    names: list[str]


class ByPlayer(Model):
    white: float | None = None
    black: float | None = None


class PostedMatch(Model):
    id: str
    status: Status
    players: Players
    ratings: ByPlayer
    """None for a guest."""
    you: list[Side]
    length: int | None
    score: Tally
    rated: bool
    clock: ClockSetting | None
    days: int | None


class LobbyView(Model):
    """The newest 50 of each."""

    challenges: list[PostedMatch]
    live: list[PostedMatch]


class CorrespondenceTurn(Model):
    match: PostedMatch
    your_turn: bool
    seconds_left: int


class EndedMatch(Model):
    match: PostedMatch
    result: MatchResult


class Inbox(Model):
    challenges: list[PostedMatch]
    """To you, by name."""
    accepted: list[PostedMatch]
    """Challenges that were accepted, and begin once both players have the match open."""
    correspondence: list[CorrespondenceTurn]
    """The nearest deadline first."""
    ended: list[EndedMatch]
    """The last 10 correspondence matches that ended within a week, the latest first."""
    waiting: bool
    """A challenge of yours has no answer yet."""


class MatchStakes(Model):
    ratings: ByPlayer
    """After the match, if it has been rated, and otherwise today's. None for a guest."""
    changes: ByPlayer
    seconds_left: int | None
    """Of a correspondence match's turn."""
    challenged: str | None
    """The name of the only account that can accept."""
    for_you: bool
