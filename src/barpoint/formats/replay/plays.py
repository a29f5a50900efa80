"""The play that a file means by its notation, by the board afterwards, or by saying nothing."""

from contextlib import suppress

from barpoint.formats.limits import MAX_TEXT, MatchFileError
from barpoint.formats.record import IllegalPlay
from barpoint.formats.text import tidy
from barpoint.rules import BAR, OFF, Game, IllegalPlayError, Phase, Play, Position, Roll
from barpoint.rules.generator import outcomes
from barpoint.rules.notation import read_hops
from barpoint.rules.position import moved
from barpoint.rules.step import HOME, point_name, rearmost


def read_play(game: Game, written: str | Position) -> Play | IllegalPlay:
    if game.dice is None or game.phase is not Phase.MOVE:
        raise MatchFileError("A play has no roll before it.")
    if isinstance(written, Position):
        return _play_that_left(written, game.position, game.dice)
    if len(written) > MAX_TEXT:
        raise MatchFileError(f"A play is longer than {MAX_TEXT} characters.")
    return _play_written(written, game.position, game.dice)


def likeliest_bear_off(plays: tuple[Play, ...]) -> Play | None:
    """In a race with every checker home, the play that takes most off and leaves fewest gaps."""
    position = plays[0].position
    if not position.is_race or rearmost(position.mover) > HOME:
        return None
    return max(plays, key=lambda play: (play.result.opponent[OFF], -play.result.opponent.count(0)))


def _play_that_left(result: Position, position: Position, roll: Roll) -> Play | IllegalPlay:
    for steps, mover, opponent in outcomes(position.mover, position.opponent, roll):
        if mover == result.opponent and opponent == result.mover:
            return Play(position, roll, steps, result)
    changes = [(p, result.opponent[p] - position.mover[p]) for p in range(BAR, OFF - 1, -1)]
    sources = [point for point, change in changes for _ in range(-change)]
    targets = [point for point, change in changes for _ in range(change)]
    return IllegalPlay(result, _notation(list(zip(sources, targets, strict=True))))


def _play_written(written: str, position: Position, roll: Roll) -> Play | IllegalPlay:
    # `0/0` stands for a die left over after the last checker.
    hops = [hop for hop in read_hops(written) if hop != (OFF, OFF)]
    # One hop to a die is by far the commonest way to write a play, and keeps the steps' order.
    for dice in dict.fromkeys([roll.dice, roll.dice[::-1]]):
        steps = [(source, die) for (source, _), die in zip(hops, dice, strict=False)]
        if [(source, max(source - die, OFF)) for source, die in steps] == hops:
            with suppress(IllegalPlayError):
                return Play.from_steps(steps, position, roll)
    with suppress(IllegalPlayError):
        return Play.parse(_notation(hops), position, roll)
    board = moved(position, hops) or moved(position, sorted(hops, reverse=True))
    if board is None:
        raise MatchFileError(
            f"{tidy(written)[:60]} cannot be played with {roll}: it takes a checker from an empty "
            "point, or lands on the opponent's."
        )
    return IllegalPlay(board.flipped(), _notation(hops))


def _notation(hops: list[tuple[int, int]]) -> str:
    return " ".join(f"{point_name(source)}/{point_name(target)}" for source, target in hops)
