"""Reading what the `oldmoves` command of FIBS prints."""

import re

from barpoint.formats.fibs_notation import read_play, read_roll
from barpoint.formats.limits import MAX_ENTRIES, SECOND_MATCH, MatchFileError, check_count
from barpoint.formats.positions.fibs import UNLIMITED
from barpoint.formats.record import Event
from barpoint.formats.replay.transcript import Transcript
from barpoint.rules import Beaver, ByColor, Color, Double, Drop, Take

HEADING = re.compile(r"Score\sis\s([0-9]{1,9})-([0-9]{1,9})(?:\sin\san?\s([0-9]{1,5})\spoint)?")
_SIDES = re.compile(r"(.+) is ([XO]) - (.+) is [XO]\.?")
_ACTION = re.compile(r"([XO]): ?(?:\((.{1,9}?)\) ?)?(.*)")
_CUBE_ACTIONS: dict[str, Event] = {
    "doubles": Double(),
    "redoubles": Beaver(),
    "beavers": Beaver(),
    "raccoons": Beaver(),
    "accepts": Take(),
    "rejects": Drop(),
}
_LONGEST_LINE = 300


def read_oldmoves(text: str, transcript: Transcript) -> None:
    check_count(text.count("\n"), 2 * MAX_ENTRIES, "lines")
    transcript.switches["jacoby"] = False
    colors: dict[str, Color] = {}
    is_resigning = False
    for number, whole_line in enumerate(text.split("\n"), 1):
        where, line = f"Line {number}", " ".join(whole_line[:_LONGEST_LINE].split())
        if heading := HEADING.search(line):
            _begin_game(where, heading, transcript)
            is_resigning = False
        elif transcript.games and (sides := _SIDES.fullmatch(line)):
            colors = _colors(where, sides, transcript)
        elif action := _ACTION.fullmatch(line):
            with transcript.reading(where):
                if not colors:
                    raise MatchFileError("A move comes before a line like 'Ann is X - Bob is O'.")
                is_resigning = _read_action(
                    where, colors[action[1]], action, is_resigning, transcript
                )


def _begin_game(where: str, heading: re.Match[str], transcript: Transcript) -> None:
    first, second, length = (int(number or 0) for number in heading.groups())
    length_or_none = None if length in (0, UNLIMITED) else length
    score = ByColor(first, second)
    if not transcript.games:
        transcript.length = length_or_none
    else:
        last = transcript.game
        if length_or_none != transcript.length or first + second < sum(last.score):
            raise MatchFileError(f"{where}: {SECOND_MATCH}")
        # FIBS writes the score either way round, but the loser's has not changed.
        loser = (last.winner or Color.WHITE).opponent
        if score[loser] != last.score[loser] == score[loser.opponent]:
            score = ByColor(second, first)
    transcript.begin_game(where, score)


def _colors(where: str, sides: re.Match[str], transcript: Transcript) -> dict[str, Color]:
    """X and O may change hands between games."""
    first, mark, second = sides.groups()
    if not any(transcript.players):
        transcript.players = ByColor(first, second)
    if {first, second} != set(transcript.players):
        raise MatchFileError(f"{where}: {SECOND_MATCH}")
    color = Color.WHITE if first == transcript.players.white else Color.BLACK
    return {"X": color.opponent, "O": color.opponent} | {mark: color}


def _read_action(
    where: str, player: Color, action: re.Match[str], is_resigning: bool, transcript: Transcript
) -> bool:
    """Returns whether a resignation now awaits its answer. Neither of those is an entry."""
    _, dice, rest = action.groups()
    verb = re.split(r"\W", rest.lower())[0]
    if dice:
        transcript.add(where, player, read_roll(dice))
        transcript.add(where, player, read_play(rest))
    elif verb == "wins":
        transcript.game.winner = player
    elif "resign" in rest:
        return True
    elif verb not in _CUBE_ACTIONS:
        raise MatchFileError(f"{rest[:40]!r} is not a roll, a cube action or a result.")
    elif not (is_resigning and verb in ("accepts", "rejects")):
        transcript.add(where, player, _CUBE_ACTIONS[verb])
        if verb == "rejects":
            transcript.game.winner = player.opponent
    elif verb == "accepts":
        transcript.game.winner = player
    return False
