"""A game's result as written, held against the board and against the next game's score."""

from barpoint.formats.replay.transcript import GameTranscript
from barpoint.rules import ByColor, Color, Game

Result = tuple[Color, int]


def settled_result(
    written: GameTranscript, final: Game, next_score: ByColor[int] | None
) -> tuple[Result | None, str | None]:
    """The result, and what was wrong with the file's if it had to be overruled."""
    scored = _gain(final.score, next_score) if next_score else None
    winner, points = written.winner, written.points
    if final.result:
        on_board = final.result.winner, final.result.points
        # A last game's points are often capped, so the written ones stand unless both disagree.
        result = on_board if points is None or scored == on_board else (on_board[0], points)
        witness = "the board"
    elif winner is None:
        return scored, "The file gives no result; the next score does." if scored else None
    elif points is None:
        result = scored if scored and scored[0] is winner else (winner, final.cube.value)
        witness = "the next score"
    else:
        result = scored if scored and scored[1] == points else (winner, points)
        witness = "the next score"

    if winner not in (None, result[0]) and not written.winner_is_unsure:
        return result, f"The file gives the game to the other player; {witness} does not."
    if points not in (None, result[1]):
        return result, f"The file gives {points} points; the board and the next score do not."
    return result, None


def _gain(before: ByColor[int], after: ByColor[int]) -> Result | None:
    for color in Color:
        if after[color] > before[color] and after[color.opponent] == before[color.opponent]:
            return color, after[color] - before[color]
    return None
