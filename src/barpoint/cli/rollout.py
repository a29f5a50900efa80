"""`barpoint rollout`: settle a play or a cube decision by playing it out many times."""

import json
from typing import TYPE_CHECKING, Annotated, Any

import typer

from barpoint.cli._engine_options import (
    POSITION_HELP,
    NetworkOption,
    SchedulerOption,
    ThreadsOption,
    ready_engine,
    workers,
)
from barpoint.cli._json import cube_json, play_json
from barpoint.errors import BarpointError
from barpoint.formats import draw, read_id
from barpoint.rules import Play

if TYPE_CHECKING:
    from barpoint.engine import RolledOutCube, RolledOutPlay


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
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    threads: ThreadsOption = None,
    scheduler: SchedulerOption = None,
    network: NetworkOption = None,
) -> None:
    """Roll out the best plays, or the cube decision if the dice are not rolled.

    Example: barpoint rollout 'XGID=-b----E-C---eE---c-e----B-:0:0:1:64:0:0:0:0:10'
    """
    game = read_id(position)
    if play and not game.dice:
        raise BarpointError("--play needs a position in which the dice are rolled.")
    plays = [Play.parse(text, game.position, game.dice) for text in play or [] if game.dice]

    from rich.console import Console
    from rich.progress import Progress

    from barpoint.engine import RolloutSettings

    settings, engine = RolloutSettings(games, seed, stop_early), ready_engine(network, threads)
    stderr = Console(stderr=True)
    progress = Progress(console=stderr, transient=True, disable=not stderr.is_terminal)
    with workers(threads, scheduler) as executor, progress:
        task = progress.add_task("Rolling out", total=None)

        def show(played: int, expected: int) -> None:
            progress.update(task, completed=played, total=expected)

        if game.dice:
            plays = plays or [entry.play for entry in engine.rank_plays(game)[:top]]
            data, parts = _of_plays(engine.roll_out_plays(game, plays, settings, executor, show))
        else:
            data, parts = _of_cube(engine.roll_out_cube(game, settings, executor, show))
    if as_json:
        print(json.dumps(data))
    else:
        print(draw(game))
        Console(highlight=False).print(*parts, "± is one standard error.", sep="\n")


def _of_plays(results: list["RolledOutPlay"]) -> tuple[dict[str, Any], list[Any]]:
    from barpoint.cli._tables import plays_table

    plays = [
        play_json(result.play, result.evaluation)
        | {"standard_error": result.standard_error, "games": result.games}
        for result in results
    ]
    rows = [(str(r.play), r.evaluation, f"±{r.standard_error:.3f} ({r.games})") for r in results]
    return {"plays": plays}, [plays_table(rows, "Error (games)")]


def _of_cube(result: "RolledOutCube") -> tuple[dict[str, Any], list[Any]]:
    from barpoint.cli._tables import cube_tables

    errors = result.no_double_error, result.double_take_error
    cube = cube_json(result.decision) | {
        "no_double_error": errors[0],
        "double_take_error": errors[1],
        "games": result.games,
    }
    tables = cube_tables(result.decision, (f"±{errors[0]:.3f}", f"±{errors[1]:.3f}"))
    return {"cube": cube}, [*tables, f"{result.games} games each."]
