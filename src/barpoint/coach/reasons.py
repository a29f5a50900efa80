"""What the coach hands back: sentences, with the places and rolls that they speak of."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from barpoint import Roll
from barpoint.coach.plans import Plan
from barpoint.evaluation import ERROR
from barpoint.i18n import Message, capital

# In a message, `[words](term)` links the words to a term of the glossary.
LINK = re.compile(r"\[([^\]]+)\]\(([a-z-]+)\)")

MOST_REASONS = 3
# Two choices whose equities differ by less than this are about equal.
CLOSE = ERROR
# The ranking drops poor plays early; the one that is discussed gets a proper look.
RIVAL_PLIES = 2


class Kind(StrEnum):
    """The idea behind a reason."""

    PLAN = "plan"

    POINT = "point"
    PRIME = "prime"
    ANCHOR = "anchor"
    HOME_BOARD = "home-board"
    BUILDERS = "builders"
    SLOT = "slot"
    UNSTACK = "unstack"
    SPLIT = "split"
    ESCAPE = "escape"
    BLOCK = "block"
    IN_PLAY = "in-play"
    TIMING = "timing"
    CONTAIN = "contain"

    HIT = "hit"
    HIT_TWICE = "hit-twice"
    POINT_ON_BLOT = "point-on-blot"
    TEMPO = "tempo"
    NO_HIT = "no-hit"
    AIM = "aim"

    SHOTS = "shots"
    BLOTS = "blots"
    DUPLICATION = "duplication"
    BOLD = "bold"
    SAFE = "safe"
    PAY_NOW = "pay-now"

    RUN = "run"
    CONTACT = "contact"
    LEAVE_ANCHOR = "leave-anchor"
    CROSSOVER = "crossover"
    CLEAR_REAR = "clear-rear"
    SAFE_BEAR_OFF = "safe-bear-off"
    BEAR_OFF = "bear-off"
    SAVE_GAMMON = "save-gammon"
    WIN_GAMMON = "win-gammon"
    WASTAGE = "wastage"
    PLAY_TO_SCORE = "play-to-score"

    CUBE_RACE = "cube-race"
    CUBE_POSITION = "cube-position"
    CUBE_THREATS = "cube-threats"
    CUBE_GAMMONS = "cube-gammons"
    """Only in stored records: a cube's gammons are told with its verdict."""
    TAKE_POINT = "take-point"
    DOUBLING_WINDOW = "doubling-window"
    TOO_GOOD = "too-good"
    DEAD_CUBE = "dead-cube"
    POST_CRAWFORD = "post-crawford"
    SCORE = "score"
    LAST_ROLL = "last-roll"
    MARKET_LOSERS = "market-losers"
    FREE_DROP = "free-drop"
    RECUBE = "recube"

    CLOSE = "close"
    FORCED = "forced"
    EQUITY = "equity"


@dataclass(frozen=True)
class Span:
    """A run of words, with the id of the glossary term that explains them, if any."""

    text: str
    term: str | None = None


@dataclass(frozen=True)
class Reason:
    """One reason. `points` are in the advised player's numbering: 25 is their bar, 0 the other's.

    A `drawback` tells what the advice gives up, or what speaks against it. `rolls` are the advised
    player's if `own_rolls`, and otherwise the opponent's. Only a `Kind.PLAN` has a `plan`.
    """

    kind: Kind
    spans: tuple[Span, ...]
    points: tuple[int, ...] = ()
    rolls: tuple[Roll, ...] = ()
    drawback: bool = False
    own_rolls: bool = False
    plan: Plan | None = None

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)


def spans_of(sentences: Iterable[Message], language: str) -> tuple[Span, ...]:
    """The sentences in a language, cut at the first mention of each glossary term."""
    text = " ".join(_capitalised(sentence.render(language), language) for sentence in sentences)
    spans: list[Span] = []
    plain = ""
    end = 0
    for link in LINK.finditer(text):
        words, term = link.groups()
        plain += text[end : link.start()]
        end = link.end()
        if any(span.term == term for span in spans):
            plain += words
        else:
            spans += [Span(plain), Span(words, term)]
            plain = ""
    spans.append(Span(plain + text[end:]))
    return tuple(span for span in spans if span.text)


def _capitalised(sentence: str, language: str) -> str:
    if sentence.startswith("bar/"):
        return sentence
    start = 1 if sentence.startswith("[") else 0
    return sentence[:start] + capital(sentence[start], language) + sentence[start + 1 :]
