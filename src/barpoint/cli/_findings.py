"""One file's analysis in words and figures, for the terminal, for JSON and for the report."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from rich import box
from rich.console import RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from barpoint.analysis import Analysis, Decision, DecisionKind, Label, Option, Performance
from barpoint.cli._files import describe
from barpoint.coach.reviewed import explain_decision
from barpoint.evaluation import Evaluator, Judge
from barpoint.formats import xgid
from barpoint.i18n import SOURCE_LANGUAGE
from barpoint.rules import Color
from barpoint.sheets import csv_line


@dataclass(frozen=True)
class Mistake:
    game: int
    turn: int
    """Both count from 1, and a turn is one player's."""
    player: str
    decision: Decision

    @property
    def words(self) -> str:
        decision = self.decision
        made, best = _words(decision.made), _words(decision.best)
        if decision.game.dice:
            made = f"{decision.game.dice.high}-{decision.game.dice.low}: {made}"
        return f"{made}; best is {best}"

    @property
    def xgid(self) -> str:
        return xgid(self.decision.game)


@dataclass(frozen=True)
class Findings:
    path: Path
    analysis: Analysis
    engine: Evaluator

    def name(self, color: Color) -> str:
        return self.analysis.record.players[color] or color.title()

    @property
    def title(self) -> str:
        score = self.analysis.record.score
        return f"{self.name(Color.WHITE)} {score.white} - {score.black} {self.name(Color.BLACK)}"

    @property
    def subtitle(self) -> str:
        record = self.analysis.record
        parts = [
            f"Match to {record.length}" if record.length else "Unlimited session",
            f"{len(record.games)} game{'s' * (len(record.games) != 1)}",
            f"{self.analysis.plies}-ply",
            *["large judge"] * (self.analysis.judge is Judge.LARGE),
            self.path.name,
        ]
        return ", ".join(parts)

    @property
    def notes(self) -> list[str]:
        record = self.analysis.record
        notes = list(map(describe, record.oddities()))
        notes += [f"{self.name(color)} had help." for color in Color if record.help_used[color]]
        if record.games and record.games[0].start.opened and not self.analysis.decisions():
            notes = [f"This is one position. Try: barpoint hint '{xgid(record.games[0].final)}'"]
        return list(dict.fromkeys(notes))

    @property
    def rows(self) -> list[tuple[str, str, str]]:
        """The summary: a heading, then each player's figure."""
        columns = []
        for color in Color:
            summary = self.analysis.summary(color)
            level = summary.total.level
            columns.append(
                {
                    "Level": level.english if level else "too few decisions",
                    "PR (decisions)": _rating(summary.total),
                    "Checker play": _rating(summary.plays),
                    "Cube": _rating(summary.cube),
                    "Errors": str(summary.errors),
                    "Blunders": str(summary.blunders),
                    "Equity lost": f"{summary.total.equity_lost:.3f}",
                    "Luck": f"{summary.luck:+.3f}",
                }
            )
        return [(heading, columns[0][heading], columns[1][heading]) for heading in columns[0]]

    @cached_property
    def mistakes(self) -> list[Mistake]:
        """Worst first."""
        found = [
            Mistake(row["game"], row["move"], self.name(decision.color), decision)
            for row, decision in zip(self.analysis.rows(), self.analysis.decisions(), strict=True)
            if decision.label is not Label.GOOD
        ]
        return sorted(found, key=lambda mistake: -mistake.decision.loss)

    def reasons(self, mistake: Mistake) -> list[str]:
        return [
            reason.text
            for reason in explain_decision(self.engine, mistake.decision, SOURCE_LANGUAGE)
        ]

    def for_terminal(self, worst: int) -> Iterator[RenderableType]:
        yield Text.assemble((self.title, "bold"), "\n", (self.subtitle, "dim"))
        table = Table("", box=box.SIMPLE_HEAD)
        for color in Color:
            table.add_column(Text(self.name(color)), justify="right")
        for row in self.rows:
            table.add_row(*row)
        yield table
        for mistake in self.mistakes[:worst]:
            label = mistake.decision.label
            heading = f"{label.title()} -{mistake.decision.loss:.3f}"
            lines = [
                Text.assemble(
                    (heading, "bold red" if label is Label.BLUNDER else "bold yellow"),
                    f"  {mistake.player}, game {mistake.game}, move {mistake.turn}",
                ),
                Text(mistake.words, "bold"),
                *map(Text, self.reasons(mistake)),
                Text(mistake.xgid, "dim"),
            ]
            yield Padding(Text("\n").join(lines), (0, 0, 1, 2), expand=False)
        if self.notes:
            yield Padding(Text("\n".join(self.notes)), (0, 0, 1, 2), expand=False)

    def csv_lines(self) -> Iterator[str]:
        return (csv_line([str(self.path), *row.values()]) for row in self.analysis.rows())

    def to_json(self) -> dict[str, Any]:
        analysis, record = self.analysis, self.analysis.record
        players = []
        for color in Color:
            summary = analysis.summary(color)
            players.append(
                {
                    "name": record.players[color],
                    **_rating_json(summary.total),
                    "plays": _rating_json(summary.plays),
                    "cube": _rating_json(summary.cube),
                    "errors": summary.errors,
                    "blunders": summary.blunders,
                    "luck": round(summary.luck, 4),
                }
            )
        return {
            "version": 1,
            "file": str(self.path),
            "length": record.length or 0,
            "score": list(record.score),
            "network": analysis.network,
            "plies": analysis.plies,
            "judge": analysis.judge,
            "players": players,
            "mistakes": [_mistake_json(mistake) for mistake in self.mistakes],
            "oddities": [{"kind": odd.kind, "game": odd.game + 1} for odd in record.oddities()],
        }


def _words(option: Option) -> str:
    return option.name.replace("_", " ")


def _rating(performance: Performance) -> str:
    return f"{'-' if performance.pr is None else f'{performance.pr:.1f}'} ({performance.decisions})"


def _rating_json(performance: Performance) -> dict[str, Any]:
    return {
        "pr": performance.pr and round(performance.pr, 3),
        "level": performance.level,
        "decisions": performance.decisions,
        "equity_lost": round(performance.equity_lost, 5),
    }


def _mistake_json(mistake: Mistake) -> dict[str, Any]:
    decision = mistake.decision
    return {
        "game": mistake.game,
        "move": mistake.turn,
        "player": int(decision.color is Color.BLACK),
        "kind": "play" if decision.kind is DecisionKind.PLAY else "cube",
        "xgid": mistake.xgid,
        "made": decision.made.name,
        "best": decision.best.name,
        "loss": round(decision.loss, 4),
        "label": decision.label,
    }
