"""`barpoint train`: teach a network by self-play, or distil one from a large judge."""

import contextlib
import time
from concurrent.futures import Executor
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from barpoint.cli._engine_options import SchedulerOption, ThreadsOption, workers
from barpoint.errors import BarpointError
from barpoint.evaluation import Judge

if TYPE_CHECKING:
    from barpoint.engine.network import Network
    from barpoint.training.trainer import Recipe

_SECONDS_BETWEEN_SAVES = 20


def command(
    output: Annotated[
        Path, typer.Argument(help="The network file. If it exists, training carries on from it.")
    ] = Path("network.npz"),
    positions: Annotated[
        int,
        typer.Option(
            min=1,
            help="Stop when the network has learnt from this many, in all. "
            "With --from-shipped, this many more than the shipped one.",
        ),
    ] = 20_000_000,
    from_shipped: Annotated[
        bool,
        typer.Option("--from-shipped", help="Start from the shipped network, not random weights."),
    ] = False,
    judge: Annotated[
        Judge, typer.Option(help="The kind of network. A large one needs the 'torch' extra.")
    ] = Judge.DEFAULT,
    widths: Annotated[
        tuple[int, int, int] | None,
        typer.Option(
            metavar="N N N",
            help="A new network's three layers, or a large one's stream, units and blocks.",
            show_default="512 256 128, or 512 768 4",
        ),
    ] = None,
    distil: Annotated[
        bool, typer.Option("--distil", help="Learn the large judge's evaluations.")
    ] = False,
    teacher: Annotated[
        Path | None,
        typer.Option(help="The large judge to distil.", show_default="the shipped one"),
    ] = None,
    guide: Annotated[
        Path | None,
        typer.Option(
            help="The default judge that plays a large one's games.", show_default="the shipped one"
        ),
    ] = None,
    rate: Annotated[
        float,
        typer.Option(
            min=0, max=0.1, help="The learning rate at position 0. It falls to 0 at the end."
        ),
    ] = 1.2e-3,
    seed: Annotated[int, typer.Option(min=0, help="The same seed plays the same games.")] = 0,
    threads: ThreadsOption = None,
    scheduler: SchedulerOption = None,
) -> None:
    """Train a network on its own games. Stop it at any time; the same command resumes it.

    Try the result with: barpoint hint --network network.npz POSITION
    """
    from barpoint.training import methods
    from barpoint.training.trainer import Recipe

    distil = distil or teacher is not None
    if judge is Judge.LARGE and (distil or scheduler):
        raise BarpointError(
            "A large judge learns by self-play on one machine: leave out --distil, --teacher "
            "and --scheduler."
        )
    if judge is Judge.DEFAULT and guide:
        raise BarpointError("--guide is for --judge large: a default judge plays its own games.")
    network, last = _start(output, judge, widths, from_shipped, positions, seed)
    if judge is Judge.LARGE:
        method = methods.large_self_play(network, _read(guide, Judge.DEFAULT), threads)
    elif distil:
        method = methods.distilling(network, _read(teacher, Judge.LARGE))
    else:
        method = methods.self_play(network)
    with workers(threads, scheduler) as executor:
        _run(network, Recipe(method, last, rate, seed), executor, output)


def _read(path: Path | None, kind: Judge) -> "Network":
    """With no path, the shipped network of this kind."""
    from barpoint.engine.network import SHIPPED, SHIPPED_LARGE, Network

    network = Network.read(path or (SHIPPED_LARGE if kind is Judge.LARGE else SHIPPED))
    if network.kind is not kind:
        raise BarpointError(f"{path} holds a {network.kind} judge, where a {kind} one is wanted.")
    return network


def _start(
    output: Path,
    kind: Judge,
    widths: tuple[int, ...] | None,
    from_shipped: bool,
    positions: int,
    seed: int,
) -> tuple["Network", int]:
    """The network to carry on from, and the count of positions at which it has finished."""
    from barpoint.training.untrained import untrained

    shipped = _read(None, kind) if from_shipped else None
    network = _read(output, kind) if output.exists() else shipped or untrained(kind, seed, widths)
    if widths and widths != network.widths[:3]:
        raise BarpointError(f"The network's widths are {network.widths[:3]}, and cannot change.")
    # A file that began from an earlier release's network still counts from 0.
    before = shipped.positions if shipped and network.positions >= shipped.positions else 0
    if network.positions >= before + positions:
        raise BarpointError(
            f"The network has already learnt from {network.positions - before:,} positions"
            f"{' more than the shipped one' if before else ''}. "
            "Give a larger --positions to train it further."
        )
    return network, before + positions


def _run(network: "Network", recipe: "Recipe", executor: Executor, output: Path) -> None:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from barpoint.training.trainer import train

    console = Console(stderr=True, highlight=False, markup=False)
    bar = Progress(*Progress.get_default_columns(), MofNCompleteColumn(), console=console)
    network.write(output)  # Find out now if it cannot be written.
    console.print(f"Training a {network.kind} judge {recipe.method.description}.")
    first, saved = network.positions, time.monotonic()
    try:
        with bar, contextlib.closing(train(network, recipe, executor)) as rounds:
            task = bar.add_task("Starting", total=recipe.positions - first)
            for progress in rounds:
                network, error = progress.network, f"Error {progress.error:.4f}"
                done = min(network.positions, recipe.positions) - first
                bar.update(task, completed=done, description=error)
                if time.monotonic() > saved + _SECONDS_BETWEEN_SAVES:
                    network.write(output)
                    saved = time.monotonic()
                    if not console.is_terminal:
                        console.print(f"{error} after {network.positions:,} positions")
    finally:
        network.write(output)
        console.print(
            f"Saved {output}: network {network.id}, {network.positions:,} positions, "
            f"{network.seconds / 3600:.2f} core-hours."
        )
