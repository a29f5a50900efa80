"""The leaderboard and the profiles. They show accounts' rated matches, and nothing else."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import sqlalchemy as sa

from barpoint.analysis import Performance
from barpoint.services.matches.challenges import player_named
from barpoint.services.names import name_key
from barpoint.services.players import Account, PlayerId
from barpoint.storage import ladder
from barpoint.storage.database import Database
from barpoint.storage.ladder import Result, Rivalry, Rung

__all__ = ["Ladder", "Leaderboard", "Placed", "Profile", "Result", "Results", "Rivalry", "pr_of"]

RESULTS_A_PAGE = 20
CHART_POINTS = 200
RIVALS = 8
NAMES_OFFERED = 8
# A PR beside a name should not rest on one lucky game.
FEWEST_DECISIONS = 50


class Placed(NamedTuple):
    place: int
    rung: Rung

    @property
    def pr(self) -> float | None:
        lost, decisions = self.rung.equity_lost or 0, self.rung.decisions or 0
        return Performance(lost, decisions).pr if decisions >= FEWEST_DECISIONS else None


class Leaderboard(NamedTuple):
    page: list[Placed]
    more: bool
    own: Placed | None


class Results(NamedTuple):
    of: PlayerId
    page: list[Result]
    more: bool


@dataclass(frozen=True)
class Profile:
    account: Account
    placed: Placed | None
    """None before the first rated match."""
    best: float | None
    history: list[tuple[int, float]]
    results: Results
    rivalries: list[Rivalry]
    against_viewer: Rivalry | None


class Ladder:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def leaderboard(self, viewer: PlayerId, most: int, offset: int) -> Leaderboard:
        def read(connection: sa.Connection) -> Leaderboard:
            rungs, page = ladder.rungs(connection, most + 1, offset), list[Placed]()
            for place, rung in enumerate(rungs[:most], offset + 1):
                if not page:
                    page.append(Placed(ladder.place_of(connection, rung.points), rung))
                else:
                    is_tied = rung.points == page[-1].rung.points
                    page.append(Placed(page[-1].place if is_tied else place, rung))
            return Leaderboard(page, len(rungs) > most, _placed(connection, viewer))

        return await self._database.read(read)

    async def profile(self, viewer: PlayerId, name: str) -> Profile:
        def read(connection: sa.Connection) -> Profile:
            account = player_named(connection, name)
            placed = _placed(connection, account.id)
            stride = 1
            if placed and placed.rung.wins + placed.rung.losses > CHART_POINTS:
                stride = math.ceil(placed.rung.experience / CHART_POINTS)
            history = ladder.history(connection, account.id, stride)
            met = ladder.rivalries(connection, account.id, RIVALS + 1, first=viewer)
            return Profile(
                account=account,
                placed=placed,
                best=max((stretch.best for stretch in history), default=None),
                history=[(stretch.at, stretch.points) for stretch in history],
                results=_results(connection, account.id, None),
                rivalries=sorted(met, key=lambda each: -each.wins - each.losses)[:RIVALS],
                against_viewer=next((each for each in met if each.opponent == viewer), None),
            )

        return await self._database.read(read)

    async def results(self, name: str, before: int) -> Results:
        return await self._database.read(lambda c: _results(c, player_named(c, name).id, before))

    async def names(self, beginning: str) -> list[str]:
        key = name_key(beginning)
        return await self._database.read(lambda c: ladder.names_from(c, key, NAMES_OFFERED))


def pr_of(result: Result) -> float | None:
    return Performance(result.equity_lost or 0, result.decisions or 0).pr


def _placed(connection: sa.Connection, player: str) -> Placed | None:
    rung = ladder.rung_of(connection, player)
    return Placed(ladder.place_of(connection, rung.points), rung) if rung else None


def _results(connection: sa.Connection, player: PlayerId, before: int | None) -> Results:
    found = ladder.results(connection, player, RESULTS_A_PAGE + 1, before)
    return Results(player, found[:RESULTS_A_PAGE], len(found) > RESULTS_A_PAGE)
