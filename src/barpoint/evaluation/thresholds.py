"""What a loss of equity is called. The pages are sent these figures."""

from enum import StrEnum, auto

ERROR = 0.020
BLUNDER = 0.080
BAD_CUBE = 0.040
"""The tutor objects to a cube choice from this loss, and to a play from a blunder."""


class Label(StrEnum):
    GOOD = auto()
    ERROR = auto()
    BLUNDER = auto()

    @staticmethod
    def of(loss: float) -> "Label":
        if reaches(loss, BLUNDER):
            return Label.BLUNDER
        return Label.ERROR if reaches(loss, ERROR) else Label.GOOD


def reaches(loss: float, threshold: float) -> bool:
    """Losses are shown to three places, and a verdict must agree with what is shown."""
    return round(loss, 3) >= threshold
