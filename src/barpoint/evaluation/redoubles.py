"""Answering a beaver or a raccoon."""

from dataclasses import replace

from barpoint.evaluation.options import CubeChoice
from barpoint.evaluation.values import CubeDecision, Equity
from barpoint.rules import Game, Phase


def open_after_redouble(game: Game) -> tuple[CubeChoice, ...]:
    """The choices of the player to act; none unless a beaver or a raccoon awaits its answer."""
    if game.phase not in (Phase.BEAVERED, Phase.RACCOONED):
        return ()
    return (CubeChoice.TAKE, CubeChoice.PASS, CubeChoice.RACCOON)[: 2 + game.may_raccoon]


def answers_to_redouble(game: Game, on_roll: CubeDecision) -> dict[CubeChoice, float]:
    """What each answer is worth to the player who must give it, best first, per unit of the cube.

    `on_roll` judges the game as it stands, where the player first doubled already owns the cube.
    """
    taken = 2 * on_roll.no_double * (1 if game.phase is Phase.BEAVERED else -1)
    # A raccoon can be passed in its turn.
    worth = {CubeChoice.TAKE: taken, CubeChoice.PASS: -1.0, CubeChoice.RACCOON: min(2 * taken, 2.0)}
    ranked = sorted(open_after_redouble(game), key=lambda choice: -worth[choice])
    return {choice: worth[choice] for choice in ranked}


def as_a_double(on_roll: CubeDecision, answers: dict[CubeChoice, float]) -> CubeDecision:
    """The same as a double that has been offered, with the equities of whoever offers it."""
    accepted = Equity(-max(answers[each] for each in answers if each is not CubeChoice.PASS))
    passed = Equity(1.0)
    return replace(
        on_roll,
        no_double=min(accepted, passed),
        double_take=accepted,
        double_pass=passed,
        available=True,
        beaver=False,
        plain_take=None,
    )
