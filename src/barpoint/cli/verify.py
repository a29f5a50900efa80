"""`barpoint verify`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from barpoint.formats import MatchRecord


def command(
    file: Annotated[Path, typer.Argument(help="A finished match, exported as JSON.")],
    commitment: Annotated[
        str | None,
        typer.Option(metavar="HASH", help="The commitment that you noted before the match."),
    ] = None,
) -> None:
    """Check that an exported match is whole, and that every roll follows from its seed."""
    from barpoint.dice import DiceError, WrongRollError
    from barpoint.formats import MatchFileError, read_match
    from barpoint.formats.files import read_throws
    from barpoint.formats.text import decode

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
    record = read_match(file)
    if fault := _misplay(record) or _gap(record, json.loads(decode(file.read_bytes()))):
        raise DiceError(fault)
    if proof.throws not in (None, count):
        raise DiceError(f"the match had {proof.throws} rolls, but the file holds {count}")
    if not count:
        raise DiceError("the file holds no rolls, so it proves nothing")

    print(f"The dice are as committed: {count} of {count} rolls follow from the seed.")
    print(f"Commitment: {proof.commitment}")
    score = "{}-{}".format(*record.score)
    if max(record.score) == record.length:
        print(f"Its games are played by those rolls, to the end of the match at {score}.")
    else:
        print(f"Its games are played by those rolls, and stop at {score}.")
        print("Not proved: that play really stopped there.")
    if commitment is None:
        print("Not proved: that this commitment was shown before play; give it as --commitment.")
    print("Not proved: that these plays are the ones that were made.")


def _misplay(record: "MatchRecord") -> str | None:
    from barpoint.formats import OddityKind

    by_hand = (OddityKind.ILLEGAL_PLAY, OddityKind.SET_UP)
    games = [oddity.game for oddity in record.oddities() if oddity.kind in by_hand]
    games += [number for number, game in enumerate(record.games) if number and game.start.opened]
    return f"in game {min(games) + 1}, the checkers did not move by the dice" if games else None


def _gap(record: "MatchRecord", stated: dict[str, Any]) -> str | None:
    """Where the file's games fall short of what it says about them."""
    from barpoint.formats import write_match

    played = json.loads(write_match(record, "json"))
    for number, (game, replayed) in enumerate(zip(stated["games"], played["games"], strict=True)):
        if number and game["score_before"] != list(record.games[number - 1].score_after):
            return f"game {number + 1} does not start at the score that game {number} left"
        if any(game.get(key, replayed[key]) != replayed[key] for key in ("end", "final_xgid")):
            return f"the actions of game {number + 1} do not lead to the end that the file states"
    if (score := stated.get("score", played["score"])) != played["score"]:
        return f"the file states the score {score}, but its games lead to {played['score']}"
    # The first release gave a conceded session to the other player, whatever the score.
    winners = [played["winner"], *([1 - played["conceded_by"]] if record.conceded_by else [])]
    if stated.get("winner", played["winner"]) not in winners:
        return "the file's games do not lead to the winner that it states"
    return None
