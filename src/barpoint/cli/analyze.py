"""`barpoint analyze`: each player's rating, luck and worst mistakes in match files."""

import json
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from barpoint.cli._engine_options import (
    JudgeOption,
    NetworkOption,
    ThreadsOption,
    ready_engine,
    workers,
)
from barpoint.cli._files import MatchFile, matches_in, save_text
from barpoint.errors import BarpointError
from barpoint.evaluation import Judge, Limit
from barpoint.sheets import csv_line

if TYPE_CHECKING:
    from barpoint.cli._findings import Findings


def command(
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE...", help="Match files of any kind, or a .zip of them."),
    ],
    plies: Annotated[
        int, typer.Option(min=0, max=4, help="Rolls to look ahead in close or costly decisions.")
    ] = 2,
    worst: Annotated[int, typer.Option(min=0, help="Mistakes to explain for each match.")] = 5,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print one line of JSON for each file instead.")
    ] = False,
    as_csv: Annotated[
        bool, typer.Option("--csv", help="Print a table with a row for each decision instead.")
    ] = False,
    html: Annotated[
        Path | None,
        typer.Option(metavar="PATH", help="Also write a self-contained report of every mistake."),
    ] = None,
    threads: ThreadsOption = None,
    network: NetworkOption = None,
    judge: JudgeOption = Judge.DEFAULT,
) -> None:
    """Rate the players of matches, and explain their worst mistakes.

    The large judge confirms each mistake; with --judge large it judges every decision.
    A file that cannot be read is reported and skipped, and the exit status is then 1.
    """
    if html and html.is_file() and html.suffix.lower() not in (".html", ".htm"):
        raise BarpointError(f"--html would overwrite {html}. Name the report: --html report.html")
    if as_json and as_csv:
        raise BarpointError("Choose --json or --csv, not both.")

    from rich.console import Console
    from rich.progress import Progress

    from barpoint.analysis import Row, analyze
    from barpoint.cli._findings import Findings

    output = Console(highlight=False, markup=False, emoji=False)
    notices = Console(stderr=True, highlight=False, markup=False, emoji=False, soft_wrap=True)
    # Each decision is searched on one thread, and the threads share out the decisions.
    engine = ready_engine(network, threads=1)
    limit, failed = Limit(plies, judge=judge), []

    def examine(number: int, file: MatchFile) -> "Findings":
        path, record = file.path, file.read()
        bar = Progress(console=notices, transient=True, disable=not notices.is_terminal)
        task = bar.add_task(f"File {number} of {len(files)}")

        def advance(done: int, total: int) -> None:
            bar.update(task, completed=done, total=total)

        try:
            with bar:
                return Findings(path, analyze(engine, record, limit, pool, advance), engine)
        except BarpointError as error:
            raise BarpointError(f"{path}: {error}") from None

    def each_match() -> Iterator["Findings"]:
        numbered = ((n, file) for n, path in enumerate(files, 1) for file in matches_in(path))
        for number, file in numbered:
            try:
                findings = examine(number, file)
            except BarpointError as error:
                failed.append(file.path)
                notices.print(f"barpoint: {error}")
                if as_json:
                    print(json.dumps({"file": str(file.path), "error": str(error)}), flush=True)
                continue
            if as_json:
                print(json.dumps(findings.to_json()), flush=True)
            elif as_csv:
                _print_csv(findings.csv_lines())
            else:
                output.print(*findings.for_terminal(worst))
            yield findings

    if as_csv:
        _print_csv([csv_line(["file", *Row.__annotations__])])
    with workers(threads, None) as pool:
        if html:
            from barpoint.cli._report import report

            save_text(html, report(each_match()))
            notices.print(f"The report is in {html}")
        else:
            deque(each_match(), maxlen=0)
    if failed:
        raise typer.Exit(1)


def _print_csv(lines: Iterable[str]) -> None:
    # As bytes, or Windows would double each line's carriage return.
    sys.stdout.buffer.writelines(line.encode(errors="replace") for line in lines)
    sys.stdout.buffer.flush()
