"""How well a match was played, and how the dice fell. It runs on any `Evaluator`."""

from barpoint.analysis.decisions import CubeEquities, Decision, DecisionKind
from barpoint.analysis.judging import judge, roll_out
from barpoint.analysis.matches import Analysis, Moment, Summary, analyze
from barpoint.analysis.rating import Performance, SkillLevel
from barpoint.analysis.rows import Row
from barpoint.evaluation import BLUNDER, ERROR, Label, Option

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
    "Row",
    "SkillLevel",
    "Summary",
    "analyze",
    "judge",
    "roll_out",
]
