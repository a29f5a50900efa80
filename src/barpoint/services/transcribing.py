"""Transcribing a match. The draft stays in the browser, which sends it with each question."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass

from barpoint.formats import MatchFormat, MatchInfo, MatchRecord, write_match
from barpoint.formats.transcription import Place, Reading, Turn, read_turns, rolled
from barpoint.rules import ByColor, Color, Game, Match, Play
from barpoint.services.errors import Refusal
from barpoint.services.help import Help
from barpoint.services.lanes import Lanes
from barpoint.services.players import PlayerId


@dataclass(frozen=True)
class Sight:
    """A draft as seen from one of its turns."""

    reading: Reading
    place: Place
    game: Game
    plays: Sequence[Play]
    ranked: bool
    """False where the player may get no help, or the engine cannot start."""


class Transcribing:
    def __init__(self, lanes: Lanes, rule: Help) -> None:
        self._lanes, self._help = lanes, rule

    async def look(
        self,
        player: PlayerId,
        match: Match,
        games: Sequence[Sequence[Turn]],
        place: Place,
        dice: tuple[int, int] | None,
        by: Color | None,
    ) -> Sight:
        reading = await asyncio.to_thread(read_turns, match, games)
        place, before = reading.at(place)
        game = rolled(before, dice, by) if dice else before
        plays = game.position.plays(game.dice) if game.dice else ()
        if len(plays) < 2:
            return Sight(reading, place, game, plays, ranked=True)
        if self._lanes.status.state == "failed" or (await self._help.embargo(player)).covers(game):
            return Sight(reading, place, game, plays, ranked=False)
        ranked = await self._lanes.hint(lambda engine: engine.rank_plays(game))
        return Sight(reading, place, game, [each.play for each in ranked], ranked=True)


def export(
    match: Match,
    games: Sequence[Sequence[Turn]],
    players: ByColor[str],
    info: MatchInfo,
    to: MatchFormat,
) -> str:
    """The last game may be unfinished, but every turn must fit."""
    reading = read_turns(match, games)
    if reading.faults:
        game, turn = min(reading.faults)
        raise Refusal("illegal", f"Turn {turn + 1} of game {game + 1} does not fit. Mend it first.")
    if not reading.games:
        raise Refusal("illegal", "No turn has been written down yet.")
    return write_match(MatchRecord(players, match.length, match.rules, reading.games, info), to)
