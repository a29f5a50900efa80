"""How well a match was played, and how the dice fell."""

from barpoint.analysis.rating import BLUNDER, ERROR, Label, Performance, SkillLevel

__all__ = ["BLUNDER", "ERROR", "Label", "Performance", "SkillLevel"]
