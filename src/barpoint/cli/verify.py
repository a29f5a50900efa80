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
    from barpoint.formats import MatchFileError, OddityKind, read_match
    from barpoint.formats.files import read_throws

    # The throws come first, since a changed one can make the rest of the file unreadable.
    try:
        proof, games = read_throws(file)
    except MatchFileError as error:
        raise MatchFileError(f"{file}: {error}") from None
    if proof is None:
        raise DiceError(f"{file} holds no proof of its dice; only barpoint's JSON exports do")
    if commitment is not None and commitment.strip().lower() != proof.commitment:
        raise DiceError(f"the match's commitment is {proof.commitment}, not the one that you noted")
    try:
        count = proof.check(throw for game in games for throw in game)
    except WrongRollError as error:
        numbers = [number for number, game in enumerate(games, 1) for _ in game]
        raise DiceError(f"in game {numbers[error.number]}, {error}") from None
    for oddity in read_match(file).oddities():
        if oddity.kind in (OddityKind.ILLEGAL_PLAY, OddityKind.SET_UP):
            raise DiceError(f"in game {oddity.game + 1}, the checkers did not move by the dice")
    print(f"The dice are as committed: {count} of {count} rolls follow from the seed.")
    print(f"Commitment: {proof.commitment}")
