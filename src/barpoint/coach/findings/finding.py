from dataclasses import dataclass
from enum import Enum, auto

from barpoint.coach.reasons import Kind
from barpoint.coach.turn import Rolls
from barpoint.i18n import Message


class Topic(Enum):
    """Two findings on one topic would tell the same story twice."""

    HITTING = auto()
    POINTS = auto()
    BACK_CHECKERS = auto()
    RISK = auto()
    NEXT_ROLL = auto()
    DEVELOPMENT = auto()
    SHAPE = auto()
    RACE = auto()
    GAMMONS = auto()


# What a play does, as against what it avoids or prepares.
DEEDS = (Topic.HITTING, Topic.POINTS, Topic.BACK_CHECKERS)


@dataclass(frozen=True)
class Finding:
    """One way in which a play beats another.

    `claim` says what the play does and `contrast` what the other does, both without a subject.
    `why` is a sentence on why that matters here. `weight` is in equity: the engine's figure, or
    what such a thing is usually worth.
    """

    kind: Kind
    topic: Topic
    weight: float
    claim: Message
    contrast: Message
    why: Message | None = None
    points: tuple[int, ...] = ()
    rolls: Rolls = ()
    own_rolls: bool = False
