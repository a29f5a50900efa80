"""One game: a position with colours, dice, cube and score. Every action returns a new game."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto
from random import Random

import barpoint.rules.picture as picture
from barpoint.rules.actions import (
    Accept,
    Action,
    Beaver,
    Double,
    Drop,
    Open,
    Raccoon,
    Refuse,
    Resign,
    Take,
    Throw,
    WinKind,
)
from barpoint.rules.color import ByColor, Color
from barpoint.rules.options import STANDARD_RULES, Rules
from barpoint.rules.position import Play, Position, checked_result
from barpoint.rules.refusal import IllegalActionError, IllegalPlayError, Refusal, SetupError
from barpoint.rules.roll import Roll
from barpoint.rules.scoring import (
    CENTRED,
    MAX_CUBE,
    NO_POINTS,
    Crawford,
    Cube,
    Ending,
    GameResult,
    checked_crawford,
    kind_of_loss,
)


class Phase(StrEnum):
    """What the game is waiting for."""

    OPENING = auto()
    """The throw for the start."""
    ROLL = auto()
    """The player on roll doubles or rolls."""
    MOVE = auto()
    DOUBLED = auto()
    """The opponent takes, drops or beavers."""
    BEAVERED = auto()
    """The player on roll takes, drops or raccoons."""
    RACCOONED = auto()
    """The opponent takes or drops."""
    RESIGNED = auto()
    """An offer to resign is accepted or refused."""
    OVER = auto()


@dataclass(frozen=True, slots=True)
class Resignation:
    color: Color
    kind: WinKind


_CUBE_OFFERS = (Phase.DOUBLED, Phase.BEAVERED, Phase.RACCOONED)
_WAITING_FOR = {
    Phase.OPENING: Refusal.NOT_OPENED,
    Phase.ROLL: Refusal.ROLL_FIRST,
    Phase.MOVE: Refusal.ALREADY_ROLLED,
    **dict.fromkeys(_CUBE_OFFERS, Refusal.ANSWER_DOUBLE),
    Phase.RESIGNED: Refusal.ANSWER_RESIGNATION,
    Phase.OVER: Refusal.GAME_OVER,
}


@dataclass(frozen=True, slots=True)
class Game:
    """`Match.new_game()` starts one; the constructor sets up any moment of one."""

    position: Position = Position.START
    """Seen by `turn`."""
    turn: Color = Color.WHITE
    dice: Roll | None = None
    cube: Cube = CENTRED
    """While a double, beaver or raccoon awaits its answer: the value that a drop would lose."""
    score: ByColor[int] = NO_POINTS
    """Before this game."""
    length: int | None = None
    """None in an unlimited session."""
    crawford: Crawford = Crawford.BEFORE
    rules: Rules = STANDARD_RULES
    opened: bool = True
    """False until the throw for the start has a winner."""
    cube_offers: int = 0
    """1 while a double awaits its answer, 2 a beaver and 3 a raccoon."""
    resignation: Resignation | None = None
    result: GameResult | None = None
    cube_limit: int = MAX_CUBE
    """Nobody may double a cube that has reached this value."""

    def __post_init__(self) -> None:
        crawford = checked_crawford(self.length, self.score, self.rules, self.crawford)
        object.__setattr__(self, "crawford", crawford)
        if self.length is not None and max(self.score) >= self.length:
            raise SetupError(
                f"A match to {self.length} is over at {self.score.white}-{self.score.black}."
            )
        if not 1 <= self.cube_limit <= MAX_CUBE or self.cube_limit.bit_count() != 1:
            raise SetupError(f"A cube's limit is a power of 2 up to {MAX_CUBE}.")
        if self.cube_offers not in range(4) or (self.cube_offers and self.dice):
            raise SetupError("A double is offered before the dice are rolled.")
        if self.cube_offers and not self._cube_can_grow(2):
            raise SetupError(Refusal.CUBE_AT_LIMIT.sentence)
        if self.result is None and self.position.is_over:
            mover_won = self.position.pips[0] == 0
            loser = self.position.opponent if mover_won else self.position.mover
            winner = self.turn if mover_won else self.turn.opponent
            result = self._result(winner, kind_of_loss(loser), Ending.BORNE_OFF)
            object.__setattr__(self, "result", result)

    @property
    def phase(self) -> Phase:
        if self.result:
            return Phase.OVER
        if not self.opened:
            return Phase.OPENING
        if self.resignation:
            return Phase.RESIGNED
        if self.cube_offers:
            return _CUBE_OFFERS[self.cube_offers - 1]
        return Phase.MOVE if self.dice else Phase.ROLL

    @property
    def actor(self) -> Color | None:
        """Who must act now. Nobody does before the opening throw or after the end."""
        if self.result or not self.opened:
            return None
        if self.resignation:
            return self.resignation.color.opponent
        return self.turn.opponent if self.cube_offers % 2 else self.turn

    @property
    def may_double(self) -> bool:
        return self.phase is Phase.ROLL and self._refusal_to_double() is None

    @property
    def may_beaver(self) -> bool:
        return self.phase is Phase.DOUBLED and self.rules.beavers and self._cube_can_grow(4)

    @property
    def may_raccoon(self) -> bool:
        return self.phase is Phase.BEAVERED and self.rules.raccoons and self._cube_can_grow(4)

    @property
    def cube_is_dead(self) -> bool:
        """Any win already gives the player on roll the match, so a double gains nothing."""
        return self.length is not None and self.score[self.turn] + self.cube.value >= self.length

    def position_for(self, color: Color) -> Position:
        """The checkers with `color` as the mover, whoever is on roll."""
        return self.position if color is self.turn else self.position.flipped()

    def multiplier(self, kind: WinKind) -> int:
        """How many times the cube this kind of win would count now."""
        if not self.rules.gammons or (self.rules.jacoby and self.cube.owner is None):
            return 1
        return int(kind if self.rules.backgammons else min(kind, WinKind.GAMMON))

    def open(self, white: int, black: int) -> "Game":
        """The higher die starts and plays both. After a tie the game is still to be opened."""
        if self.opened:
            raise IllegalActionError(Refusal.ALREADY_OPENED)
        roll = Roll(white, black)
        if not roll.is_double:
            turn = Color.WHITE if white > black else Color.BLACK
            return replace(
                self, position=self.position_for(turn), turn=turn, dice=roll, opened=True
            )
        if self.cube.value < 1 << self.rules.automatic_doubles and self._cube_can_grow(2):
            return replace(self, cube=Cube(2 * self.cube.value))
        return self

    def roll(self, roll: Roll) -> "Game":
        self._expect(Phase.ROLL)
        return self._continued(self.position, self.turn, roll)

    def play(self, play: Play | str) -> "Game":
        """Make a play, given as a `Play` or in notation. An empty play passes a blocked turn."""
        self._expect(Phase.MOVE)
        assert self.dice
        if isinstance(play, str):
            play = Play.parse(play, self.position, self.dice)
        elif play.roll != self.dice or play.position != self.position:
            raise IllegalPlayError(Refusal.OTHER_POSITION)
        result = checked_result(play)
        if result.is_over:
            return replace(self, position=result, turn=self.turn.opponent, dice=None)
        return self._continued(result, self.turn.opponent, None)

    def double(self) -> "Game":
        self._expect(Phase.ROLL)
        if refusal := self._refusal_to_double():
            raise IllegalActionError(refusal)
        return replace(self, cube_offers=1)

    def take(self) -> "Game":
        self._expect_cube_offer()
        return replace(self, cube=self._turned_cube(), cube_offers=0)

    def drop(self) -> "Game":
        self._expect_cube_offer()
        assert self.actor
        result = self._result(self.actor.opponent, WinKind.SINGLE, Ending.DROPPED)
        return replace(self, cube_offers=0, result=result)

    def beaver(self) -> "Game":
        """Take a double and redouble at once, keeping the cube."""
        self._expect_cube_offer()
        if not self.may_beaver:
            raise IllegalActionError(Refusal.NO_BEAVERS)
        return replace(self, cube=self._turned_cube(), cube_offers=2)

    def raccoon(self) -> "Game":
        """Take a beaver and redouble at once; the cube stays with the player first doubled."""
        self._expect_cube_offer()
        if not self.may_raccoon:
            raise IllegalActionError(Refusal.NO_RACCOONS)
        return replace(self, cube=self._turned_cube(), cube_offers=3)

    def resign(self, kind: WinKind = WinKind.SINGLE, color: Color | None = None) -> "Game":
        """Offer to lose. Either player may; without `color` it is the one on roll."""
        self._expect(Phase.ROLL, Phase.MOVE)
        if kind not in list(WinKind):
            raise SetupError("One resigns a single game (1), a gammon (2) or a backgammon (3).")
        return replace(self, resignation=Resignation(color or self.turn, WinKind(kind)))

    def accept(self) -> "Game":
        offer = self._expect_resignation()
        result = self._result(offer.color.opponent, offer.kind, Ending.RESIGNED)
        return replace(self, resignation=None, result=result)

    def refuse(self) -> "Game":
        self._expect_resignation()
        return replace(self, resignation=None)

    def legal_actions(self) -> tuple[Action | Throw, ...]:
        """All that can be done now, but for offers to resign."""
        match self.phase:
            case Phase.OPENING | Phase.ROLL:
                return (Throw(), Double()) if self.may_double else (Throw(),)
            case Phase.MOVE:
                assert self.dice
                return self.position.plays(self.dice)
            case Phase.RESIGNED:
                return Accept(), Refuse()
            case Phase.OVER:
                return ()
            case _:
                return (
                    Take(),
                    Drop(),
                    *[Beaver()] * self.may_beaver,
                    *[Raccoon()] * self.may_raccoon,
                )

    def apply(self, action: Action | Throw | None, rng: Random | None = None) -> "Game":
        """`rng` gives the dice of a `Throw`, for which a `Computer` says None."""
        match action:
            case Open(white, black):
                return self.open(white, black)
            case Roll():
                return self.roll(action)
            case Play():
                return self.play(action)
            case Double():
                return self.double()
            case Take():
                return self.take()
            case Drop():
                return self.drop()
            case Beaver():
                return self.beaver()
            case Raccoon():
                return self.raccoon()
            case Resign(kind, color):
                return self.resign(kind, color)
            case Accept():
                return self.accept()
            case Refuse():
                return self.refuse()
            case Throw() | None:
                rng = rng or Random()
                return self.apply(Roll.random(rng) if self.opened else Open.random(rng))
            case _:
                raise TypeError(
                    f"{action!r:.60} is not an action. Give one of legal_actions(), "
                    "or give notation to play()."
                )

    def _repr_svg_(self) -> str:
        """How a notebook shows it."""
        near, far = self.turn, self.turn.opponent
        board = picture.checkers(self.position.mover, self.position.opponent, near)
        if self.rules.cube and self.length != 1:
            board += picture.cube(self.cube.value, self.cube.owner, near)
        if self.dice:
            board += picture.dice(self.dice.high, self.dice.low, near)
        above, below = (
            f"{color.title()}: score {self.score[color]}, {self.position_for(color).pips[0]} pips"
            for color in (far, near)
        )
        return picture.framed(
            board, f"{above} · {stakes_of(self)}", f"{below} · {awaited_in(self)}"
        )

    def _continued(self, position: Position, turn: Color, dice: Roll | None) -> "Game":
        """Like `replace`, without checking the score and cube again at every roll and play."""
        game, assign = object.__new__(type(self)), object.__setattr__
        for name in Game.__slots__:
            assign(game, name, getattr(self, name))
        assign(game, "position", position)
        assign(game, "turn", turn)
        assign(game, "dice", dice)
        return game

    def _expect(self, *phases: Phase) -> None:
        if self.phase not in phases:
            raise IllegalActionError(_WAITING_FOR[self.phase])

    def _expect_cube_offer(self) -> None:
        if self.phase in (Phase.ROLL, Phase.MOVE):
            raise IllegalActionError(Refusal.NO_DOUBLE_OFFERED)
        self._expect(*_CUBE_OFFERS)

    def _expect_resignation(self) -> Resignation:
        if self.resignation is None:
            raise IllegalActionError(
                Refusal.GAME_OVER if self.result else Refusal.NO_RESIGNATION_OFFERED
            )
        return self.resignation

    def _refusal_to_double(self) -> Refusal | None:
        if not self.rules.cube or self.length == 1:
            return Refusal.NO_CUBE
        if self.crawford is Crawford.DURING:
            return Refusal.CRAWFORD_GAME
        if self.cube.owner is self.turn.opponent:
            return Refusal.NOT_YOUR_CUBE
        return None if self._cube_can_grow(2) else Refusal.CUBE_AT_LIMIT

    def _cube_can_grow(self, factor: int) -> bool:
        return self.cube.value * factor <= self.cube_limit

    def _turned_cube(self) -> Cube:
        return Cube(2 * self.cube.value, self.turn.opponent)

    def _result(self, winner: Color, kind: WinKind, ending: Ending) -> GameResult:
        return GameResult(winner, kind, ending, self.cube.value, self.multiplier(kind))


def stakes_of(game: Game) -> str:
    if game.length is None:
        return (
            "Unlimited session" + ", Jacoby" * game.rules.jacoby + ", beavers" * game.rules.beavers
        )
    if game.crawford is Crawford.DURING:
        return f"Match to {game.length}, Crawford game"
    return f"Match to {game.length}"


def awaited_in(game: Game) -> str:
    if game.result:
        return f"{game.result.winner.title()} wins {game.result.points}"
    if game.actor is None:
        return "Throw for the start"
    actor = game.actor.title()
    if game.resignation:
        return f"{actor} is offered a {game.resignation.kind.name.lower()} win"
    if game.dice:
        return f"{actor} to play {game.dice.high}-{game.dice.low}"
    if game.phase is Phase.ROLL:
        return f"{actor} to roll" + " or double" * game.may_double
    return f"{actor} to take {2 * game.cube.value} or pass"
