"""`barpoint train`: teach a network by self-play."""

import time
from pathlib import Path
from typing import Annotated

import typer

from barpoint.cli._engine_options import SchedulerOption, ThreadsOption, workers
from barpoint.errors import BarpointError

_SECONDS_BETWEEN_SAVES = 20


def command(
    output: Annotated[
        Path, typer.Argument(help="The network file. If it exists, training carries on from it.")
    ] = Path("network.npz"),
    positions: Annotated[
        int,
        typer.Option(min=1, help="Stop when the network has learnt from this many, in all."),
    ] = 20_000_000,
    from_shipped: Annotated[
        bool,
        typer.Option("--from-shipped", help="Start from the shipped network, not random weights."),
    ] = False,
    rate: Annotated[
        float,
        typer.Option(
            min=0, max=0.1, help="The learning rate at position 0. It falls to 0 at --positions."
        ),
    ] = 1.2e-3,
    seed: Annotated[int, typer.Option(min=0, help="The same seed plays the same games.")] = 0,
    threads: ThreadsOption = None,
    scheduler: SchedulerOption = None,
) -> None:
    """Train a network on its own games. Stop it at any time; the same command resumes it.

    Try the result with: barpoint hint --network network.npz POSITION
    """
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from barpoint.engine.network import SHIPPED, Network
    from barpoint.training.trainer import Recipe, train, untrained

    if output.exists():
        network = Network.read(output)
    else:
        network = Network.read(SHIPPED) if from_shipped else untrained(seed)
    if network.positions >= positions:
        raise BarpointError(
            f"The network has already learnt from {network.positions:,} positions. "
            "Give a larger --positions to train it further."
        )
    console = Console(stderr=True, highlight=False, markup=False)
    bar = Progress(*Progress.get_default_columns(), MofNCompleteColumn(), console=console)
    with workers(threads, scheduler) as executor:
        network.write(output)  # Find out now if it cannot be written.
        saved = time.monotonic()
        try:
            with bar:
                task = bar.add_task("Starting", total=positions, completed=network.positions)
                for progress in train(network, Recipe(positions, rate, seed), executor):
                    network, error = progress.network, f"Error {progress.error:.4f}"
                    bar.update(task, completed=min(network.positions, positions), description=error)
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
