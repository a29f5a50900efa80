"""Why to double or wait, and why to take or pass."""

from barpoint.coach.cube.advice import CubeAdvice, explain_cube

__all__ = ["CubeAdvice", "explain_cube"]
