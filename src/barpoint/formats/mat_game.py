"""One game of Jellyfish text: its rows, its result, and the set positions among them."""

import re

from barpoint.formats.mat_rows import Cell, cells
from barpoint.formats.replay.transcript import Entry, Layout, Transcript
from barpoint.rules import Color, Double, Position

_BRACES = re.compile(r"\{([^{}]*)\}")


class GameReader:
    """`comments` go by the number of cells before them. `swapped`: White has the right column."""

    def __init__(
        self, transcript: Transcript, comments: dict[int, list[str]], swapped: bool
    ) -> None:
        self._transcript, self._written = transcript, transcript.game
        self._comments, self._swapped = comments, swapped
        self._cells = 0
        self._set_position: tuple[str, Position] | None = None
        self._cube_power = 0
        self._first_double: Cell | None = None
        self._add_comments()

    def set_position(self, where: str, board: Position, cube_power: int) -> None:
        """It takes effect at the next cell, which shows who is on roll."""
        self._set_position = where, board.flipped() if self._swapped else board
        if not self._written.entries:
            self._cube_power = -cube_power if self._swapped else cube_power

    def read_row(self, where: str, line: str) -> None:
        written = self._written
        row = _BRACES.sub(lambda comment: " " * len(comment[0]), line) if "{" in line else line
        if written.fault:
            # Only the result is still wanted, and it may stand beside anything.
            row = re.sub(r"^.*?(?=\bWins|$)", lambda lead: " " * len(lead[0]), row, flags=re.I)
        for cell in cells(row, after_result=written.winner is not None):
            cell.player = cell.player.opponent if self._swapped else cell.player
            if cell.contents:
                self._add(where, cell)
            elif cell.number is not None or written.winner is None:
                written.winner, written.points = cell.player, cell.number
                written.winner_is_unsure = cell.shares_row or bool(written.fault)
        for comment in _BRACES.findall(line):
            self._transcript.comment(comment)

    def end(self) -> None:
        self._lay_out(None)
        entries = self._written.entries
        if entries and isinstance(layout := entries[0].content, Layout):
            entries[0] = Entry(entries[0].where, entries[0].player, self._with_cube(layout))

    def _add(self, where: str, cell: Cell) -> None:
        self._lay_out(cell.player)
        for content in cell.contents:
            self._transcript.add(where, cell.player, content)
        if not self._first_double and isinstance(cell.contents[0], Double):
            self._first_double = cell
        self._cells += 1
        self._add_comments()

    def _add_comments(self) -> None:
        for text in self._comments.get(self._cells, []):
            self._transcript.comment(text)

    def _lay_out(self, on_roll: Color | None) -> None:
        if self._set_position:
            (where, board), self._set_position = self._set_position, None
            if self._written.entries or board != Position.START:
                self._transcript.add(where, on_roll, Layout(board))

    def _with_cube(self, layout: Layout) -> Layout:
        """GNU Backgammon reads the digit after the board as the cube. We ask the game to agree."""
        value = 1 << abs(self._cube_power)
        owner = Color.BLACK if self._cube_power > 0 else Color.WHITE
        if double := self._first_double:
            value, owner = (double.number or 2) // 2, double.player
        elif (self._written.points or 0) % value:
            value = 1
        return Layout(layout.board, value, owner, moves_cube=True) if value > 1 else layout
