"""Reading JavaFIBS's .match files, whose lines are `code:name:data`. Their owner is White."""

import re
from enum import IntEnum

from barpoint.formats.fibs_notation import read_play, read_roll
from barpoint.formats.limits import MAX_ENTRIES, MatchFileError, check_count
from barpoint.formats.positions.fibs import UNLIMITED
from barpoint.formats.record import Event
from barpoint.formats.replay.transcript import Transcript
from barpoint.rules import ByColor, Color, Double, Drop, Take

HEADING = re.compile(r"JavaFIBS\sinternal\smatch\srepresentation")
_LINE = re.compile(r"([0-9]{1,2}) ?: ?([^:]*?) ?(?:: ?(.*))?")
_SCORE = re.compile(r"(.+?) ?- ?([0-9]{1,9})")
_OWNER = "You"
_LONGEST_LINE = 300


class _Code(IntEnum):
    """The rest say nothing that these do not."""

    ROLL = 0
    PLAY = 1
    DOUBLE = 2
    TAKE = 4
    DROP = 5
    WINS_GAME = 7
    MATCH = 8
    WINS_MATCH = 9
    OPENING_ROLL = 11
    SCORES = 14


_CUBE_ACTIONS: dict[int, Event] = {_Code.DOUBLE: Double(), _Code.TAKE: Take(), _Code.DROP: Drop()}


def read_javafibs(text: str, transcript: Transcript) -> None:
    check_count(text.count("\n"), 2 * MAX_ENTRIES, "lines")
    transcript.switches["jacoby"] = False
    reader = _Reader(transcript)
    for number, line in enumerate(text.split("\n"), 1):
        if fields := _LINE.fullmatch(" ".join(line[:_LONGEST_LINE].split())):
            with transcript.reading(where := f"Line {number}"):
                reader.read(where, int(fields[1]), fields[2], fields[3] or "")


class _Reader:
    def __init__(self, transcript: Transcript) -> None:
        self._transcript = transcript
        self._next_score: ByColor[int] | None = None
        transcript.players = ByColor(_OWNER, "")

    def read(self, where: str, code: int, name: str, data: str) -> None:
        transcript = self._transcript
        player = Color.WHITE if name in (_OWNER, transcript.players.white) else Color.BLACK
        match code:
            case _Code.MATCH:
                length = int(data) if re.fullmatch(r"[0-9]{1,5}", data) else UNLIMITED
                transcript.length = None if length in (0, UNLIMITED) else length
                transcript.players = transcript.players.replace(Color.BLACK, name)
            case _Code.SCORES:
                self._read_scores(name, data)
            case _Code.OPENING_ROLL | _Code.ROLL:
                self._begin_game_if_due(where, code)
                # A tied throw for the start is thrown again.
                if not (roll := read_roll(data)).is_double or code == _Code.ROLL:
                    transcript.add(where, player, roll)
            case _Code.PLAY:
                transcript.add(where, player, read_play(data))
            case _Code.DOUBLE | _Code.TAKE | _Code.DROP:
                transcript.add(where, player, _CUBE_ACTIONS[code])
            case _Code.WINS_GAME:
                self._begin_game_if_due(where, code)
                transcript.game.winner = player
                transcript.game.points = int(data) if re.fullmatch(r"[0-9]{1,9}", data) else None
            case _Code.WINS_MATCH:
                transcript.game.winner = transcript.game.winner or player

    def _begin_game_if_due(self, where: str, code: int) -> None:
        """The codes for a new game also come when one is resumed, so they are not relied on."""
        games = self._transcript.games
        if not games or games[-1].winner or (code == _Code.OPENING_ROLL and games[-1].entries):
            so_far = games[-1].score_after if games else ByColor(0, 0)
            self._transcript.begin_game(where, self._next_score or so_far)
            self._next_score = None

    def _read_scores(self, *fields: str) -> None:
        """They come in either order, and are the only place that gives the owner's name."""
        found = [score for field in fields if (score := _SCORE.fullmatch(field))]
        if len(found) != 2:
            raise MatchFileError("Expected the scores, like '14:Ann-1:Bob-0'.")
        opponent = self._transcript.players.black
        owner, other = found[::-1] if found[0][1] == opponent else found
        self._transcript.players = ByColor(owner[1], opponent or other[1])
        self._next_score = ByColor(int(owner[2]), int(other[2]))
