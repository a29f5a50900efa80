"""`barpoint hint`: the best plays or the cube decision, for people and for programs."""

import json
import os
import sys
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from barpoint.cli._engine_options import (
    POSITION_HELP,
    JudgeOption,
    NetworkOption,
    ThreadsOption,
    ready_engine,
)
from barpoint.cli._files import position_from
from barpoint.cli._json import cube_json, play_json
from barpoint.errors import BarpointError
from barpoint.evaluation import CubeDecision, Judge, Limit, RankedPlay
from barpoint.formats import draw, read_id
from barpoint.i18n import LANGUAGES, best_language
from barpoint.rules import Game

if TYPE_CHECKING:
    from barpoint.coach import Reason
    from barpoint.engine import Engine

_LONGEST_LINE = 4096


def command(
    position: Annotated[str | None, typer.Argument(help=POSITION_HELP, show_default=False)] = None,
    plies: Annotated[
        int | None, typer.Option(min=0, max=4, help="Rolls to look ahead.", show_default="2")
    ] = None,
    seconds: Annotated[
        float | None, typer.Option(help="Search as deep as this time allows, up to --plies or 4.")
    ] = None,
    judge: JudgeOption = Judge.DEFAULT,
    top: Annotated[int, typer.Option(min=0, help="Plays to list; 0 lists all.")] = 5,
    cubeless: Annotated[bool, typer.Option("--cubeless", help="Ignore the cube.")] = False,
    explain: Annotated[bool, typer.Option("--explain", help="Say why, in words.")] = False,
    language: Annotated[
        Literal[LANGUAGES] | None,  # type: ignore[valid-type]
        typer.Option(help="The language of --explain.", show_default="yours; English with --batch"),
    ] = None,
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
    game = None if position is None else position_from(position)

    limit = Limit(plies, seconds, cubeful=not cubeless, judge=judge)
    spoken = language or best_language(None if batch else os.environ.get("LANG"))
    adviser = _Adviser(ready_engine(network, threads), limit, top or None, explain, spoken)
    if game:
        adviser.show(game)
    else:
        adviser.answer_lines()


def _method(entry: RankedPlay) -> str:
    return f"{entry.plies}, large" if entry.judge is Judge.LARGE else str(entry.plies)


@dataclass(frozen=True)
class _Adviser:
    engine: "Engine"
    limit: Limit
    top: int | None
    explain: bool
    language: str

    def show(self, game: Game) -> None:
        from rich.console import Console

        from barpoint.cli._tables import cube_tables, plays_table

        parts: list[Any]
        if game.dice:
            ranked, reasons = self._plays(game, thorough=True)
            rows = [(str(entry.play), entry.evaluation, _method(entry)) for entry in ranked]
            parts = [plays_table(rows, "Plies")]
        else:
            cube, reasons = self._cube(game)
            parts = cube_tables(cube)
        print(draw(game))
        console = Console(highlight=False)
        console.print(*parts)
        for reason in reasons:
            console.print(f"- {reason.text}", markup=False)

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
        answer: dict[str, Any] = {}
        if game.dice:
            ranked, reasons = self._plays(game)
            answer["plays"] = [
                play_json(entry.play, entry.evaluation)
                | {"plies": entry.plies, "judge": entry.judge}
                for entry in ranked
            ]
        else:
            cube, reasons = self._cube(game)
            answer["cube"] = cube_json(cube) | {"plies": cube.plies}
        if self.explain:
            answer["reasons"] = [{"kind": reason.kind, "text": reason.text} for reason in reasons]
        return answer

    def _plays(
        self, game: Game, *, thorough: bool = False
    ) -> tuple[list[RankedPlay], tuple["Reason", ...]]:
        ranked = self.engine.rank_plays(game, self.limit)
        # A reader compares the listed plays, and will not notice the time that this takes.
        if thorough and self.top and self.limit.depth <= 2:
            listed = [entry.play for entry in ranked[: self.top]]
            ranked = self.engine.rank_plays(game, self.limit, include=listed)
        if not self.explain:
            return ranked[: self.top], ()
        from barpoint.coach import explain_play

        advice = explain_play(
            self.engine, game, ranked=ranked, limit=self.limit, language=self.language
        )
        return ranked[: self.top], advice.told

    def _cube(self, game: Game) -> tuple[CubeDecision, tuple["Reason", ...]]:
        cube = self.engine.judge_cube(game, self.limit)
        if not self.explain:
            return cube, ()
        from barpoint.coach import explain_cube

        return cube, explain_cube(self.engine, game, decision=cube, language=self.language).told
