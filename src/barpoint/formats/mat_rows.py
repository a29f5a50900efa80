"""One row of Jellyfish text: up to two cells, whose columns differ from program to program."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from barpoint.formats.limits import MatchFileError
from barpoint.formats.positions.snowie import read_snowie_board
from barpoint.formats.replay.transcript import Content, Unwritten
from barpoint.rules import Beaver, Color, Double, Drop, Roll, Take

FIRST_ROW = re.compile(r"^[^\S\n]{0,80}1\)[^\S\n]{1,99}[1-6][1-6]:", re.M)
_CUBE_ACTIONS: dict[str, Content] = {
    "doubles": Double(),
    "beavers": Beaver(),
    "raccoons": Beaver(),
    "takes": Take(),
    "accepts": Take(),
    "drops": Drop(),
    "passes": Drop(),
    "rejects": Drop(),
}
# A resignation's words may stand in either column, so they only end the cell before them.
_CELL = re.compile(
    r"(?<![0-9/?])[0-6?]{1,2}:(?: *Illegal play *\(.*?;\))?"
    rf"|\b({'|'.join(_CUBE_ACTIONS)}|wins|loss?es|resign)",
    re.I,
)
_MOVE_NUMBER = re.compile(r"(?:^| )[0-9]+\)$")
_NUMBER = re.compile(r"[A-Za-z]+[ =>]+([0-9]{1,9})\b")
_ROLL = re.compile(r"([1-6])([1-6]):(.*)")
_BLANK = re.compile(r"|can(?:not|'t|’t) move\.?|no (?:legal )?moves?\.?", re.I)
_HIDDEN = re.compile(r"\?+|illegal play", re.I)
_RIGHT_COLUMN = 20


@dataclass(slots=True)
class Cell:
    player: Color
    contents: tuple[Content, ...]
    """Empty for `Wins`."""
    number: int | None = None
    """The points won, or the value doubled to."""
    shares_row: bool = False


def cells(line: str, *, after_result: bool) -> Iterator[Cell]:
    starts = list(_CELL.finditer(line))
    lead = line[: starts[0].start() if starts else None].strip()
    is_free_text = bool(_MOVE_NUMBER.sub("", lead))
    # Free text may follow a result, but not stand among the moves.
    if is_free_text and after_result and not any(start[1] is None for start in starts):
        return
    if is_free_text:
        raise MatchFileError(f"{lead[:40]!r} is not a roll, a cube action or a result.")
    ends = [*(start.start() for start in starts[1:]), None]
    for index, (start, end) in enumerate(zip(starts, ends, strict=False)):
        player = Color.BLACK if index or start.start() >= _RIGHT_COLUMN else Color.WHITE
        text = _MOVE_NUMBER.sub("", " ".join(line[start.start() : end].split()))
        if roll := _ROLL.match(text):
            yield Cell(player, (Roll(int(roll[1]), int(roll[2])), _play(roll[3].strip())))
        elif (verb := (start[1] or "").lower()) == "wins" or verb in _CUBE_ACTIONS:
            contents = (_CUBE_ACTIONS[verb],) if verb in _CUBE_ACTIONS else ()
            number = _NUMBER.match(text)
            yield Cell(player, contents, int(number[1]) if number else None, index > 0)


def _play(text: str) -> Content:
    if _BLANK.fullmatch(text):
        return Unwritten.BLANK
    if _HIDDEN.fullmatch(text):
        return Unwritten.HIDDEN
    return read_snowie_board(text) if text.lower().startswith("illegal play") else text
