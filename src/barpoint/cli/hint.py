"""`barpoint hint`: the best plays or the cube decision, for people and for programs."""

import json
import sys
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Annotated, Any

import typer

from barpoint.cli._engine_options import POSITION_HELP, NetworkOption, ThreadsOption, ready_engine
from barpoint.errors import BarpointError
from barpoint.formats import draw, read_id
from barpoint.rules import Game

if TYPE_CHECKING:
    from barpoint.engine import Engine, Evaluation, Limit

_LONGEST_LINE = 4096


def command(
    position: Annotated[str | None, typer.Argument(help=POSITION_HELP, show_default=False)] = None,
    plies: Annotated[
        int | None, typer.Option(min=0, max=4, help="Rolls to look ahead.", show_default="2")
    ] = None,
    seconds: Annotated[
        float | None, typer.Option(help="Search as deep as this time allows, up to --plies or 4.")
    ] = None,
    top: Annotated[int, typer.Option(min=0, help="Plays to list; 0 lists all.")] = 5,
    cubeless: Annotated[bool, typer.Option("--cubeless", help="Ignore the cube.")] = False,
    batch: Annotated[
        bool,
        typer.Option("--batch", help="Answer each line of standard input with a line of JSON."),
    ] = False,
    threads: ThreadsOption = None,
    network: NetworkOption = None,
) -> None:
    """Show the best plays, or the cube decision if the dice are not rolled.

    Example: barpoint hint 'XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10'
    """
    if batch == (position is not None):
        raise BarpointError("Give either a position or --batch. See `barpoint hint --help`.")
    game = None if position is None else read_id(position)

    from barpoint.engine import Limit

    limit = Limit(plies, seconds, cubeful=not cubeless)
    adviser = _Adviser(ready_engine(network, threads), limit, top or None)
    if game:
        adviser.show(game)
    else:
        adviser.answer_lines()


@dataclass(frozen=True)
class _Adviser:
    engine: "Engine"
    limit: "Limit"
    top: int | None

    def show(self, game: Game) -> None:
        from rich.console import Console

        from barpoint.cli._tables import cube_tables, plays_table

        parts: list[Any]
        if game.dice:
            ranked = self.engine.rank_plays(game, self.limit)[: self.top]
            rows = [(str(entry.play), entry.evaluation, str(entry.plies)) for entry in ranked]
            parts = [plays_table(rows, "Plies")]
        else:
            parts = cube_tables(self.engine.judge_cube(game, self.limit))
        print(draw(game))
        Console(highlight=False).print(*parts)

    def answer_lines(self) -> None:
        while line := sys.stdin.buffer.readline(_LONGEST_LINE):
            try:
                if len(line) == _LONGEST_LINE:
                    while line and not line.endswith(b"\n"):
                        line = sys.stdin.buffer.readline(_LONGEST_LINE)
                    raise BarpointError(f"A line is at most {_LONGEST_LINE - 2} bytes.")
                answer = self._answer(read_id(line.decode("utf-8-sig", "replace")))
            except BarpointError as error:
                answer = {"error": str(error)}
            print(json.dumps(answer), flush=True)

    def _answer(self, game: Game) -> dict[str, Any]:
        if game.dice:
            plays = [
                {
                    "play": str(entry.play),
                    "after": entry.play.result.id,
                    "equity": round(entry.evaluation.equity, 6),
                    "plies": entry.plies,
                    "chances": _chances(entry.evaluation),
                }
                for entry in self.engine.rank_plays(game, self.limit)[: self.top]
            ]
            return {"plays": plays}
        cube = self.engine.judge_cube(game, self.limit)
        return {
            "cube": {
                "double": cube.double,
                "take": cube.take,
                "no_double": round(cube.no_double, 6),
                "double_take": round(cube.double_take, 6),
                "double_pass": cube.double_pass,
                "plies": cube.plies,
                "chances": _chances(cube.evaluation),
            }
        }


def _chances(evaluation: "Evaluation") -> dict[str, float]:
    return {name: round(share, 6) for name, share in asdict(evaluation.chances).items()}
