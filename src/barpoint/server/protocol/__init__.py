"""The messages between the server and its pages. The client's types are generated from these."""

from barpoint.server.protocol.base import Incoming, Model, Problem, Side
from barpoint.server.protocol.game import (
    BoardView,
    GameView,
    LegalSteps,
    StepChoice,
    StepView,
)

__all__ = [
    "BoardView",
    "GameView",
    "Incoming",
    "LegalSteps",
    "Model",
    "Problem",
    "Side",
    "StepChoice",
    "StepView",
]
