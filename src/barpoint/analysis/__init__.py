"""How well a match was played, and how the dice fell. The engine is passed in, never loaded."""

from barpoint.analysis.decisions import CubeEquities, Decision, DecisionKind, Option
from barpoint.analysis.judging import judge, roll_out
from barpoint.analysis.matches import Analysis, Moment, Summary, analyze
from barpoint.analysis.rating import BLUNDER, ERROR, Label, Performance, SkillLevel

__all__ = [
    "BLUNDER",
    "ERROR",
    "Analysis",
    "CubeEquities",
    "Decision",
    "DecisionKind",
    "Label",
    "Moment",
    "Option",
    "Performance",
    "SkillLevel",
    "Summary",
    "analyze",
    "judge",
    "roll_out",
]
