"""Who may get help: nobody on the position of an online match that they are playing."""

from barpoint.rules import Game, Position
from barpoint.services.errors import Refusal
from barpoint.services.matches.service import Matches, SeenMatch
from barpoint.services.players import PlayerId


class Help:
    def __init__(self, matches: Matches) -> None:
        self._matches = matches

    async def allow_on_position(self, player: PlayerId, game: Game) -> None:
        """Refuse where the board is that of one of the player's online matches."""
        boards = {game.position, game.position.flipped()}
        if Position.START in boards:
            return
        if any(
            live.position in boards for live in await self._matches.games_against_others(player)
        ):
            raise _no_hints()

    async def allow_in_match(self, player: PlayerId, match: SeenMatch) -> None:
        """A match on this device or against the computer may have been set up as a copy."""
        if match.mode == "online":
            raise _no_hints()
        await self.allow_on_position(player, match.game)


def _no_hints() -> Refusal:
    return Refusal("no_hints", "There are no hints during an online match.")
