"""The engine's answers as tables for the terminal."""

from typing import TYPE_CHECKING

from rich import box
from rich.table import Table

if TYPE_CHECKING:
    from barpoint.engine import CubeDecision, Evaluation

_CHANCE_HEADINGS = ("Win %", "G", "BG", "Lose G", "BG")
_VERDICTS = {
    "no_double": "No double.",
    "double_take": "Double, take.",
    "double_pass": "Double, pass.",
    "too_good": "Too good to double: play on for the gammon.",
}


def _table(first: str, *numbers: str) -> Table:
    table = Table(box=box.SIMPLE_HEAD, collapse_padding=True, pad_edge=False)
    table.add_column(first)
    for heading in numbers:
        table.add_column(heading, justify="right", no_wrap=True)
    return table


def _percentages(evaluation: "Evaluation") -> list[str]:
    c = evaluation.chances
    shares = c.win, c.win_gammon, c.win_backgammon, c.lose_gammon, c.lose_backgammon
    return [f"{100 * share:.1f}" for share in shares]


def plays_table(rows: list[tuple[str, "Evaluation", str]], last_heading: str) -> Table:
    """Each row is a play, its evaluation, and a word on how it was judged."""
    table = _table("Play", "Equity", "Loss", *_CHANCE_HEADINGS, last_heading)
    for number, (play, evaluation, method) in enumerate(rows):
        table.add_row(
            play or "(no legal play)",
            f"{evaluation.equity:+.3f}",
            f"{rows[0][1].equity - evaluation.equity:.3f}" if number else "",
            *_percentages(evaluation),
            method,
            style="" if number else "bold",
        )
    return table


def cube_tables(cube: "CubeDecision", errors: tuple[str, str] = ("", "")) -> list[Table | str]:
    chances = _table("", *_CHANCE_HEADINGS)
    chances.add_row("On roll", *_percentages(cube.evaluation))
    if not cube.available:
        return [chances, f"There is no double to consider. Equity {cube.no_double:+.3f}."]
    equities = _table("Cube action", "Equity", "")
    equities.add_row("No double", f"{cube.no_double:+.3f}", errors[0])
    if cube.plain_take is None:
        equities.add_row("Double, take", f"{cube.double_take:+.3f}", errors[1])
    else:
        equities.add_row("Double, take", f"{cube.plain_take:+.3f}", "")
        passed = cube.double_take > 2 * cube.plain_take
        name = "Double, beaver, pass" if passed else "Double, beaver"
        equities.add_row(name, f"{cube.double_take:+.3f}", errors[1])
    equities.add_row("Double, pass", f"{cube.double_pass:+.3f}", "")
    if cube.double and cube.beaver:
        return [chances, equities, "[bold]Double, beaver.[/bold]"]
    beaver = " A double should be beavered." if cube.beaver else ""
    return [chances, equities, f"[bold]{_VERDICTS[cube.action]}[/bold]{beaver}"]
