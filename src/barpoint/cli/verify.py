"""`barpoint verify`."""

from pathlib import Path
from typing import Annotated

import typer


def command(
    file: Annotated[Path, typer.Argument(help="A finished match, exported as JSON.")],
    commitment: Annotated[
        str | None,
        typer.Option(metavar="HASH", help="The commitment that you noted before the match."),
    ] = None,
) -> None:
    """Check that every roll of an exported match follows from its seed."""
    from barpoint.dice import DiceError, WrongRollError
    from barpoint.formats import OddityKind, read_match
    from barpoint.rules import Open, Roll

    record = read_match(file)
    proof = record.dice_proof
    if proof is None:
        raise DiceError(f"{file} holds no proof of its dice; only barpoint's JSON exports do")
    if commitment is not None and commitment.strip().lower() != proof.commitment:
        raise DiceError(f"the match's commitment is {proof.commitment}, not the one that you noted")
    try:
        count = proof.check(record.throws())
    except WrongRollError as error:
        games = [
            number
            for number, game in enumerate(record.games, 1)
            for event in game.events
            if isinstance(event, Open | Roll)
        ]
        raise DiceError(f"in game {games[error.number]}, {error}") from None
    for oddity in record.oddities():
        if oddity.kind in (OddityKind.ILLEGAL_PLAY, OddityKind.SET_UP):
            raise DiceError(f"in game {oddity.game + 1}, the checkers did not move by the dice")
    print(f"The dice are as committed: {count} of {count} rolls follow from the seed.")
    print(f"Commitment: {proof.commitment}")
