"""Searching decisions, collections of positions, and shared links."""

from datetime import date
from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from barpoint.coach import Plan
from barpoint.evaluation import Label
from barpoint.server.protocol.advice import Choice
from barpoint.server.protocol.base import Incoming, Model
from barpoint.server.protocol.game import GameView
from barpoint.services import collections, search
from barpoint.services.leaks import Trend
from barpoint.services.search import CubeOwner, Order, Topic, Whose
from barpoint.services.sharing import Shareable

# No database can be asked about a NUL.
PlayerName = Annotated[str, Field(max_length=search.LONGEST_NAME, pattern=r"^[^\x00]*$")]
Note = Annotated[str, Field(max_length=collections.LONGEST_NOTE, pattern=r"^[^\x00]*$")]
Tag = Annotated[str, Field(max_length=collections.LONGEST_TAG, pattern=r"^[^\s\x00-\x1f]+$")]
Identity = Annotated[str, Field(pattern="^[A-Za-z0-9_-]{1,32}$")]
Away = Annotated[int, Field(ge=1, le=64)]
Loss = Annotated[float, Field(ge=0, le=100)]


class Period(Incoming):
    """A choice of matches. A file that gives no date counts on the day of its review."""

    opponent: PlayerName | None = None
    since: date | None = None
    until: date | None = None


class Criteria(Period):
    """All is seen from the decider's side."""

    whose: Whose = "mine"
    kind: Topic | Literal["cube"] | None = None
    """Plays, any cube decision, or one kind of cube error, which must have lost something."""
    least_loss: Loss | None = None
    most_loss: Loss | None = None
    money: bool | None = None
    away: Away | None = None
    opponent_away: Away | None = None
    crawford: bool | None = None
    cube: Annotated[int, Field(ge=1, le=2**20)] | None = None
    """Its value before any double that is on offer."""
    cube_owner: CubeOwner | None = None
    plan: Plan | None = None
    race: bool | None = None
    dice: Annotated[str, Field(pattern="^([1-6]{2}|doubles)$")] | None = None
    order: Order = "loss"


class PagedCriteria(Criteria):
    skip: Annotated[int, Field(ge=0, lt=search.MOST_FOUND)] = 0
    limit: Annotated[int, Field(ge=1, le=100)] = 12


class ReviewVerdict(Model):
    made: Choice
    best: Choice
    loss: float
    label: Label
    too_good: bool
    """Whether that is why it is best not to double."""


class FoundDecision(Model):
    review: str
    at: tuple[int, int]
    game: GameView
    name: str
    opponent: str
    day: str
    topic: Topic
    plan: Plan
    verdict: ReviewVerdict


class FoundDecisions(Model):
    total: int
    """At most 1,000, which is as far as one can page."""
    more: bool
    decisions: list[FoundDecision]


class LeakView(Model):
    topic: Topic
    plan: Plan | None
    """Of plays."""
    matches: int
    decisions: int
    """In which this mistake could be made."""
    mistakes: int
    """Errors and blunders."""
    equity_lost: float
    pr: float
    """The part of the whole PR that it accounts for."""
    margin: float | None
    """Of `pr`, at 95%. None where there is too little data to tell."""
    trend: Trend
    """From the earlier half of the matches to the later."""
    halves: tuple[float, float] | None
    """The PR of these decisions alone in each half, unless the trend is `too_little`."""


class Leaks(Model):
    matches: int
    leaks: list[LeakView]
    """Costliest first, and those with too little data after the rest."""


class NameInFiles(Model):
    name: str
    files: int
    own: bool


class Coverage(Model):
    matches: int
    """Those in which a side is known to be this player's, and that are not left out."""
    opponents: list[tuple[str, int]]
    names: list[NameInFiles]
    undecided: int
    """Reviews of which nothing says whether a side is this player's."""
    unreviewed: int
    """Matches played here to the end."""
    waiting: int
    """Matches that are being read or reviewed."""


class Names(Incoming):
    own: Annotated[dict[PlayerName, bool], Field(max_length=search.MOST_NAMES)]
    """Names that are not given stay as they are."""


class CollectionName(Incoming):
    name: Annotated[
        str,
        StringConstraints(
            strip_whitespace=True, max_length=collections.LONGEST_NAME, pattern=r"^[^\x00-\x1f]+$"
        ),
    ]


class NewCollection(CollectionName):
    search: Criteria | None = None
    """It is filled with the first 1,000 positions that this finds."""


class Annotation(Incoming):
    note: Note = ""
    tags: Annotated[tuple[Tag, ...], Field(max_length=collections.MOST_TAGS)] = ()


class ReviewedTurn(Incoming):
    review: Identity
    at: tuple[int, int]


class NewPosition(Annotation):
    position: Annotated[str, Field(max_length=2000)] | ReviewedTurn
    """An XGID or a GNU ID, or a decision in a review, whose verdict is then kept with it."""


class CollectionView(Model):
    id: str
    name: str
    size: int


class KeptPosition(Model):
    id: str
    game: GameView
    note: str
    tags: list[str]
    verdict: ReviewVerdict | None
    withheld: bool
    """It is being faced in an online match, so it has no verdict, note or tags for now."""


class Positions(Model):
    name: str | None
    """The collection's. None behind a link to one position."""
    positions: list[KeptPosition]


class NewLink(Incoming):
    kind: Shareable
    subject: Identity


class LinkView(Model):
    token: str
    kind: Shareable
    subject: str
    title: str
    created: int
    place: int | None
    """A position's in its collection, from 1."""
    played_on: str | None
    """A review's day, as its record gives it."""
    score: tuple[int, int] | None
    """At a review's end, White's first."""
