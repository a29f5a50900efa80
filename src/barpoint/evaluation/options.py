"""What a player could do, and what each choice is worth."""

from dataclasses import astuple, dataclass
from enum import StrEnum, auto

from barpoint.evaluation.values import (
    Chances,
    CubeDecision,
    Equity,
    Evaluation,
    MatchChance,
    RankedPlay,
)
from barpoint.rules import Beaver, Color, Double, Drop, Game, Phase, Play, Raccoon, Take

CubeTurn = Double | Take | Drop | Beaver | Raccoon | None
"""None is to roll without doubling."""
Choice = Play | CubeTurn


class CubeChoice(StrEnum):
    """What one player does about the cube, as it is stored, sent and shown."""

    NO_DOUBLE = auto()
    DOUBLE = auto()
    TAKE = auto()
    PASS = auto()
    BEAVER = auto()
    RACCOON = auto()

    @staticmethod
    def of(action: CubeTurn) -> "CubeChoice":
        return next(choice for choice in CubeChoice if choice.action == action)

    @staticmethod
    def open_in(game: Game) -> tuple["CubeChoice", ...]:
        """The choices of the player to act, before a roll or after a double."""
        if game.phase not in (Phase.ROLL, Phase.DOUBLED):
            return ()
        if not game.cube_offers:
            return (CubeChoice.NO_DOUBLE, CubeChoice.DOUBLE)[: 1 + game.may_double]
        return (CubeChoice.TAKE, CubeChoice.PASS, CubeChoice.BEAVER)[: 2 + game.may_beaver]

    @property
    def action(self) -> CubeTurn:
        return _ACTIONS[self]


_ACTIONS: dict[CubeChoice, CubeTurn] = {
    CubeChoice.NO_DOUBLE: None,
    CubeChoice.DOUBLE: Double(),
    CubeChoice.TAKE: Take(),
    CubeChoice.PASS: Drop(),
    CubeChoice.BEAVER: Beaver(),
    CubeChoice.RACCOON: Raccoon(),
}


@dataclass(frozen=True, slots=True)
class Option:
    """A judged play or cube choice: what reviews store and pages show. Numbers are the decider's.

    An evaluator answers with a `RankedPlay`, which `of` and `ranked` turn into this and back.
    """

    action: Choice
    equity: float
    """Per unit of the cube, and normalised in a match."""
    chances: tuple[float, ...]
    """To win, win a gammon, win a backgammon, lose a gammon and lose a backgammon."""
    plies: int
    standard_error: float | None = None
    """Of a rollout."""
    match_chance: float | None = None
    """After a play in a match."""

    @staticmethod
    def of(ranked: RankedPlay, standard_error: float | None = None) -> "Option":
        after = ranked.evaluation
        chances = astuple(after.chances)
        return Option(
            ranked.play, after.equity, chances, ranked.plies, standard_error, after.match_chance
        )

    def ranked(self, color: Color) -> RankedPlay:
        """The way back, for a play by `color`."""
        assert isinstance(self.action, Play)
        match_chance = None if self.match_chance is None else MatchChance(self.match_chance)
        after = Evaluation(color, Chances(*self.chances), Equity(self.equity), match_chance)
        return RankedPlay(self.action, after, self.plies)

    @property
    def name(self) -> str:
        """A play's notation, or a `CubeChoice`."""
        return str(self.action if isinstance(self.action, Play) else CubeChoice.of(self.action))

    def loss_against(self, best: "Option") -> float:
        return max(best.equity - self.equity, 0.0)


def cube_options(
    game: Game, verdict: CubeDecision, errors: tuple[float, float] | None = None
) -> tuple[Option, ...]:
    """The choices of the player to act, best first.

    `errors` are a rollout's standard errors of no double and of double and take.
    """
    no_double_error, take_error = errors or (0.0, 0.0)
    taken: float = verdict.double_take
    if verdict.plain_take is not None:
        taken, take_error = verdict.plain_take, take_error / 2
    # The doubler's equity and its standard error after each choice.
    worth: dict[CubeChoice, tuple[float, float]] = {
        CubeChoice.NO_DOUBLE: (verdict.no_double, no_double_error),
        CubeChoice.TAKE: (taken, take_error),
        CubeChoice.PASS: (verdict.double_pass, 0.0),
    }
    doubled = game.double() if game.may_double else game
    if doubled.may_beaver:
        worth[CubeChoice.BEAVER] = _beavered(doubled.beaver(), taken, take_error)
    worth[CubeChoice.DOUBLE] = min(worth[answer] for answer in CubeChoice.open_in(doubled))
    chances = verdict.evaluation.chances
    sign, shares = (-1, chances.flipped()) if game.cube_offers else (1, chances)
    options = [
        Option(choice.action, sign * equity, astuple(shares), verdict.plies, errors and error)
        for choice in CubeChoice.open_in(game)
        for equity, error in [worth[choice]]
    ]
    best = best_cube_choice(game, verdict).action
    return tuple(sorted(options, key=lambda option: (-option.equity, option.action != best)))


def best_cube_choice(game: Game, verdict: CubeDecision) -> CubeChoice:
    """For the player to act."""
    if not game.cube_offers:
        return CubeChoice.DOUBLE if verdict.double else CubeChoice.NO_DOUBLE
    if verdict.beaver and game.may_beaver:
        return CubeChoice.BEAVER
    return CubeChoice.TAKE if verdict.take else CubeChoice.PASS


def _beavered(game: Game, taken: float, error: float) -> tuple[float, float]:
    """The doubler passes the beaver, takes it or raccoons; a raccoon can be passed in turn."""
    replies = [(-2.0, 0.0), (2 * taken, 2 * error)]
    if game.may_raccoon:
        replies.append(min((4 * taken, 4 * error), (4.0, 0.0)))
    return max(replies)
