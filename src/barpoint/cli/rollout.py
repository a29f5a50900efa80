"""`barpoint rollout`: settle a play or a cube decision by playing it out many times."""

import contextlib
import json
import sys
from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from barpoint.cli._engine_options import (
    POSITION_HELP,
    JudgeOption,
    NetworkOption,
    SchedulerOption,
    ThreadsOption,
    ready_engine,
    workers,
)
from barpoint.cli._files import position_from, save_text
from barpoint.cli._json import cube_json, play_json
from barpoint.errors import BarpointError
from barpoint.evaluation import (
    Judge,
    Limit,
    OnProgress,
    RolledOutCube,
    RolledOutPlay,
    RolloutLog,
    RolloutSettings,
)
from barpoint.formats import draw
from barpoint.rules import Play


def command(
    position: Annotated[str, typer.Argument(help=POSITION_HELP, show_default=False)],
    play: Annotated[
        list[str] | None,
        typer.Option(help="Roll out this play, such as '24/18 13/11'. Repeat it for each play."),
    ] = None,
    top: Annotated[int, typer.Option(min=1, help="Without --play: the best so many plays.")] = 3,
    games: Annotated[int, typer.Option(help="Games for each choice, at most.")] = 1296,
    seed: Annotated[int, typer.Option(help="The same seed gives the same result.")] = 0,
    stop_early: Annotated[bool, typer.Option(help="Stop once the answer is clear.")] = True,
    target_error: Annotated[
        float | None, typer.Option(help="Stop once no standard error is larger than this.")
    ] = None,
    plies: Annotated[int, typer.Option(help="How far ahead each play in a game looks.")] = 0,
    cube_plies: Annotated[int, typer.Option(help="The same for each cube decision.")] = 1,
    judge: JudgeOption = Judge.DEFAULT,
    truncate: Annotated[
        int | None, typer.Option(help="Judge a game where it stands after this many rolls.")
    ] = None,
    extend: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Keep the games in this file, and go on from any that it holds."
        ),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    threads: ThreadsOption = None,
    scheduler: SchedulerOption = None,
    network: NetworkOption = None,
) -> None:
    """Roll out the best plays, or the cube decision if the dice are not rolled.

    Ctrl-C prints what there is so far.

    Example: barpoint rollout 'XGID=-b----E-C---eE---c-e----B-:0:0:1:64:0:0:0:0:10'
    """
    game = position_from(position)
    if play and not game.dice:
        raise BarpointError("--play needs a position in which the dice are rolled.")
    plays = [Play.parse(text, game.position, game.dice) for text in play or [] if game.dice]

    settings = RolloutSettings(
        games,
        seed,
        stop_early,
        plies=plies,
        cube_plies=cube_plies,
        judge=judge,
        truncate=truncate,
        target_error=target_error,
    )
    log, engine = _read_log(extend), ready_engine(network, threads)
    if game.dice and not plays:
        plays = [entry.play for entry in engine.rank_plays(game, Limit(judge=judge))[:top]]

    def roll_out(
        settings: RolloutSettings, executor: Executor | None = None, show: OnProgress | None = None
    ) -> tuple[dict[str, Any], list[Any]]:
        if plays:
            return _of_plays(engine.roll_out_plays(game, plays, settings, executor, show, log=log))
        return _of_cube(engine.roll_out_cube(game, settings, executor, show, log=log))

    def save_log() -> None:
        if extend:
            save_text(extend, [log.to_json()])

    save_log()  # A file that cannot be written is better found before the games.
    try:
        with workers(threads, scheduler) as executor, _progress_bar() as show:
            data, parts = roll_out(settings, executor, show)
    except KeyboardInterrupt:
        if log.games < 2:
            print("Interrupted before any two games had ended.", file=sys.stderr)
            raise
        data, parts = roll_out(replace(settings, games=min(log.games, games)))
        data["interrupted"], parts = True, [*parts, "Interrupted: these are the games so far."]
    finally:
        save_log()
    if as_json:
        print(json.dumps(data))
    else:
        from rich.console import Console

        print(draw(game))
        Console(highlight=False).print(*parts, "± is one standard error.", sep="\n")


def _read_log(path: Path | None) -> RolloutLog:
    if path is None or not path.exists():
        return RolloutLog()
    try:
        return RolloutLog.from_json(path.read_bytes())
    except OSError as error:
        raise BarpointError(f"Cannot read {path}: {error.strerror}.") from error
    except BarpointError as error:
        raise BarpointError(f"{path}: {error}") from error


@contextlib.contextmanager
def _progress_bar() -> Iterator[OnProgress]:
    from rich.console import Console
    from rich.progress import Progress

    stderr = Console(stderr=True)
    with Progress(console=stderr, transient=True, disable=not stderr.is_terminal) as progress:
        task = progress.add_task("Rolling out", total=None)
        yield lambda played, expected: progress.update(task, completed=played, total=expected)


def _of_plays(results: list[RolledOutPlay]) -> tuple[dict[str, Any], list[Any]]:
    from barpoint.cli._tables import plays_table

    plays = [
        play_json(result.play, result.evaluation)
        | {"standard_error": result.standard_error, "games": result.games}
        for result in results
    ]
    rows = [(str(r.play), r.evaluation, f"±{r.standard_error:.3f} ({r.games})") for r in results]
    return {"plays": plays}, [plays_table(rows, "Error (games)")]


def _of_cube(result: RolledOutCube) -> tuple[dict[str, Any], list[Any]]:
    from barpoint.cli._tables import cube_tables

    errors = result.no_double_error, result.double_take_error
    cube = cube_json(result.decision) | {
        "no_double_error": errors[0],
        "double_take_error": errors[1],
        "games": result.games,
    }
    tables = cube_tables(result.decision, (f"±{errors[0]:.3f}", f"±{errors[1]:.3f}"))
    return {"cube": cube}, [*tables, f"{result.games} games each."]
