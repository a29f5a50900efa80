"""A whole match between any two players."""

import random
import secrets
from collections.abc import Callable
from typing import Protocol

from barpoint.engine.computer import Computer
from barpoint.errors import BarpointError
from barpoint.formats import GameRecord, MatchRecord
from barpoint.rules import (
    Action,
    ByColor,
    Color,
    Game,
    Match,
    Open,
    Resign,
    Roll,
    SetupError,
    Throw,
)

Choice = Action | Throw | None


class Acting(Protocol):
    def act(self, game: Game, /) -> Choice: ...


Player = Acting | Callable[[Game], Choice]


class PlayerError(BarpointError):
    """A player is none, or chose something that it may not."""


def play_match(
    match: Match, white: Player, black: Player, *, seed: int | None = None, games: int | None = None
) -> MatchRecord:
    """Play `match` to its end, or for `games` games, which an unlimited session needs.

    A player is a `Computer`, another object with `act(game)`, or a function of the game. It
    answers with one of `game.legal_actions()` or an offer to resign. Each game's dice depend only
    on `seed` and the game's number, so a match with the seats swapped has the same dice.
    """
    if match.length is None and games is None:
        raise SetupError("An unlimited session has no end: give the number of games to play.")
    for player in (white, black):
        if isinstance(player, type) or not (hasattr(player, "act") or callable(player)):
            raise PlayerError(
                f"{player!r} is not a player. Give a Computer(engine, level), "
                "another object with act(game), or a function of the game."
            )
    seed = secrets.randbits(64) if seed is None else seed
    players, played = ByColor(white, black), list[GameRecord]()
    while not match.is_over and (games is None or len(played) < games):
        played.append(_play_game(match.new_game(), players, random.Random(f"{seed} {len(played)}")))
        match = match.record(played[-1].final)
    return MatchRecord(ByColor(*map(_name, players)), match.length, match.rules, tuple(played))


def _play_game(start: Game, players: ByColor[Player], dice: random.Random) -> GameRecord:
    game, events = start, list[Action]()
    offers: dict[Resign, Game] = {}
    while not game.result:
        if game.actor is None:
            events.append(Open.random(dice))
            game = game.apply(events[-1])
            continue
        color, player = game.actor, players[game.actor]
        choice = _ask(player, game, may_resign=all(offer.color is not color for offer in offers))
        try:
            action = _checked(choice, color, dice)
            if isinstance(action, Resign):
                if offers.get(action) == game:
                    raise PlayerError("That offer has just been refused.")
                offers[action] = game
            game = game.apply(action)
        except BarpointError as error:
            raise PlayerError(
                f"{color.title()}, {_name(player)}, chose {choice!r}. {error}"
            ) from error
        events.append(action)
    return GameRecord(start, tuple(events))


def _ask(player: Player, game: Game, may_resign: bool) -> Choice:
    if isinstance(player, Computer):
        return player.act(game, may_resign=may_resign)
    return player.act(game) if hasattr(player, "act") else player(game)


def _checked(choice: object, color: Color, dice: random.Random) -> Action:
    match choice:
        case None | Throw():
            return Roll.random(dice)
        case Roll() | Open():
            raise PlayerError("A player asks for the dice with Throw(), and cannot choose them.")
        case Resign(_, loser) if loser not in (None, color):
            raise PlayerError("A player can resign only for itself.")
        case Resign(kind, _):
            return Resign(kind, color)
        case _ if isinstance(choice, Action):
            return choice
        case _:
            raise PlayerError("That is not an action.")


def _name(player: Player) -> str:
    return str(getattr(player, "name", None) or getattr(player, "__name__", type(player).__name__))
