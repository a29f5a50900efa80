"""CSV for spreadsheets."""

import csv
import io
from collections.abc import Iterable

_BEGINS_A_FORMULA = ("=", "+", "-", "@")


def csv_line(cells: Iterable[object]) -> str:
    line = io.StringIO()
    # Quoted throughout, since some spreadsheets would also split a name at a semicolon.
    csv.writer(line, quoting=csv.QUOTE_NONNUMERIC).writerow(map(_inert, cells))
    return line.getvalue()


def _inert(cell: object) -> object:
    """Text that a spreadsheet would run as a formula gets an apostrophe, and stays text."""
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(_BEGINS_A_FORMULA)
    return f"'{cell}" if is_formula else cell
