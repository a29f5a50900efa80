"""Replaying a whole transcript, under the rules that it states or shows."""

from collections.abc import Iterator
from dataclasses import astuple, replace

from barpoint.errors import BarpointError
from barpoint.formats.limits import MatchFileError
from barpoint.formats.record import MatchInfo, MatchRecord
from barpoint.formats.replay.game import Reading, read_game
from barpoint.formats.replay.transcript import GameTranscript, Transcript
from barpoint.formats.text import tidy
from barpoint.rules import Beaver, ByColor, Crawford, Double, Game, Raccoon, Rules

_GALAXY_STAKE_CAPS = (4, 8, 16)


def replay(transcript: Transcript) -> MatchRecord:
    """A bad game keeps its result. Only a file with no sound game is refused."""
    if not transcript.games:
        raise MatchFileError("The file holds no game.")
    length = None if _is_galaxy_money_game(transcript) else transcript.length
    rules = _rules(transcript, length)
    readings = list(_read_games(transcript, length, rules))
    # Not every program says when it is Nackgammon.
    if "nackgammon" not in transcript.switches and any(each.is_broken for each in readings):
        variant = replace(rules, nackgammon=True)
        if not any(any(each.flaws) for each in _read_games(transcript, length, variant)):
            rules, readings = variant, list(_read_games(transcript, length, variant))
    if all(each.is_broken for each in readings):
        raise MatchFileError(readings[0].fault)

    next_scores = [*(game.score for game in transcript.games[1:]), None]
    return MatchRecord(
        ByColor(*map(tidy, transcript.players)),
        transcript.length,
        rules,
        tuple(map(Reading.record, readings, next_scores)),
        MatchInfo(*map(tidy, astuple(transcript.info))),
    )


def _read_games(transcript: Transcript, length: int | None, rules: Rules) -> Iterator[Reading]:
    reading = None
    for game, crawford in zip(transcript.games, _crawford_games(transcript), strict=True):
        try:
            start = Game(
                rules.opening_position, score=game.score, length=length, rules=rules, opened=False
            )
        except BarpointError as error:
            if reading is None:
                raise MatchFileError(f"{game.where}: {error}") from None
            # The match is over. Some programs still write the heading of another game.
            if game.entries:
                reading.fault = reading.fault or f"{game.where}: {error}"
            return
        if crawford and start.crawford is Crawford.AFTER:
            start = replace(start, crawford=Crawford.DURING)
        yield (reading := read_game(start, game))


def _is_galaxy_money_game(transcript: Transcript) -> bool:
    """Backgammon Galaxy heads a lone money game with the cap on its stake, as if a match length."""
    game = transcript.games[0]
    return (
        "galaxy" in transcript.info.site.lower()
        and transcript.length in _GALAXY_STAKE_CAPS
        and len(transcript.games) == 1
        and game.score == ByColor(0, 0)
        and game.points is not None
        and game.points < (transcript.length or 0)
    )


def _crawford_games(transcript: Transcript) -> list[bool]:
    """As stated, or else the first game that starts with one player a point short."""
    flags, passed = [], False
    for game in transcript.games:
        short = sum(points + 1 == transcript.length for points in game.score)
        flags.append(short == 1 and not passed if game.crawford is None else game.crawford)
        passed |= short > 0
    return flags


def _rules(transcript: Transcript, length: int | None) -> Rules:
    """The stated switches, and for the rest what the games show."""
    stated, games = transcript.switches, transcript.games
    rules = Rules(
        cube=stated.get("cube", True),
        gammons=stated.get("gammons", True),
        backgammons=stated.get("backgammons", True),
        crawford=False,
        nackgammon=stated.get("nackgammon", False),
    )
    if length is not None:
        flagged = zip(games, _crawford_games(transcript), strict=True)
        ignored = any(crawford and game.has(Double) for game, crawford in flagged)
        return replace(rules, crawford=stated.get("crawford", not ignored))
    if not rules.cube:
        return rules
    run = max(map(_longest_cube_run, games))
    # Money play has the Jacoby rule unless the file says otherwise or a gammon counted undoubled.
    undoubled_gammon = any((game.points or 0) > 1 and not game.has(Double) for game in games)
    return replace(
        rules,
        jacoby=stated.get("jacoby", not undoubled_gammon),
        beavers=stated.get("beavers", False) or run > 1,
        raccoons=run > 2,
    )


def _longest_cube_run(game: GameTranscript) -> int:
    """1 for a double, 2 when one is beavered, 3 for a raccoon."""
    longest = run = 0
    for entry in game.entries:
        run = run + 1 if isinstance(entry.content, Double | Beaver | Raccoon) else 0
        longest = max(longest, run)
    return longest
