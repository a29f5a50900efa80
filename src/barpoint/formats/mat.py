"""Reading Jellyfish text in all its dialects: a match (.mat, .txt) or a lone game (.gam)."""

import re
from collections import defaultdict

from barpoint.formats.limits import (
    MAX_ENTRIES,
    MAX_JELLYFISH_CHARACTERS,
    SECOND_MATCH,
    MatchFileError,
    check_count,
)
from barpoint.formats.mat_game import GameReader
from barpoint.formats.mat_rows import FIRST_ROW
from barpoint.formats.positions.xgid import read_board
from barpoint.formats.record import MatchInfo
from barpoint.formats.replay.transcript import Transcript
from barpoint.formats.text import tidy
from barpoint.rules import ByColor, Position

HEADING = re.compile(
    r"^[^\S\n]{0,80}(?:([0-9]{1,5})[^\S\n]+points?[^\S\n]+match\b"
    r"|(?:money|unlimited)[^\S\n]+(?:game|match|session)[^\S\n]{0,80}$)",
    re.I | re.M,
)
SWITCH_TAGS = {
    "Crawford": "crawford",
    "Jacoby": "jacoby",
    "Beaver": "beavers",
    "Gammons": "gammons",
    "Backgammons": "backgammons",
}
_TAG = re.compile(r';\s*\[([^"]*)"(.*)"\s*\]')
_SET_POSITION = re.compile(r";\s*Set Pos\s*=\s*([^/\s]*)/?(-?[0-9])?", re.I)
_PLACED_COMMENT = re.compile(r"Game ([0-9]{1,4})(?:, entry ([0-9]{1,5}))?: (.*)")
_GAME = re.compile(r"Game [0-9]+ ?(?:[:.]|\([\w -]*\))?", re.I)
_SCORES = re.compile(r"(.*?): ?([0-9]{1,9}) (.*): ?([0-9]{1,9})")
_RATING = re.compile(r", ?[0-9][0-9.]*$")
_OTHER_SPACES = re.compile(r"[^\S ]")
_IS_NACKGAMMON = {"backgammon": False, "standard": False, "nackgammon": True}
_LONGEST_LINE = 1000


def read_mat(text: str, transcript: Transcript) -> None:
    check_count(text.count("\n"), 2 * MAX_ENTRIES, "lines")
    check_count(len(text), MAX_JELLYFISH_CHARACTERS, "characters of Jellyfish text")
    reader = _Reader(transcript)
    for number, line in enumerate(text.split("\n"), 1):
        where = f"Line {number}"
        if reader.game and not reader.awaits_scores and HEADING.match(line):
            raise MatchFileError(f"{where}: {SECOND_MATCH}")
        with transcript.reading(where):
            reader.read(where, line)
    if reader.game:
        reader.game.end()
    _read_tags(reader.tags, transcript)


class _Reader:
    """What stands above and between the games."""

    def __init__(self, transcript: Transcript) -> None:
        self.tags: dict[str, str] = {}
        self.game: GameReader | None = None
        self.awaits_scores = False
        self._transcript = transcript
        self._has_heading = False
        self._set_position: tuple[str, Position, int] | None = None
        self._preamble: list[str] = []
        self._comments: dict[int, dict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
        """Those that we write above the games, by the game and the cell that they are about."""

    def read(self, where: str, line: str) -> None:
        if line.lstrip().startswith((";", "#")):
            self._read_remark(where, line.strip())
            return
        if len(line := line.rstrip()) > _LONGEST_LINE:
            raise MatchFileError(f"The line is longer than {_LONGEST_LINE} characters.")
        line = _OTHER_SPACES.sub(" ", line.expandtabs())
        if not (words := " ".join(line.split())):
            return
        if self.awaits_scores:
            self.awaits_scores = False
            if not self._begin_game(where, words) and FIRST_ROW.match(line) and self.game:
                self.game.read_row(where, line)
        elif self._has_heading and _GAME.fullmatch(words):
            self.awaits_scores = True
        elif self.game:
            self.game.read_row(where, line)
        elif heading := HEADING.match(words):
            self._transcript.length, self._has_heading = int(heading[1] or 0) or None, True
        elif FIRST_ROW.match(line):
            self._begin_lone_game(where).read_row(where, line)
        elif re.match(r"[0-9]+\) [1-6][1-6]:", words):
            raise MatchFileError("A move comes before any line 'Game 1'.")
        else:
            self._preamble.append(line)

    def _read_remark(self, where: str, line: str) -> None:
        text = line.lstrip(";# ")
        if tag := _TAG.match(line[:_LONGEST_LINE]):
            self.tags.setdefault(key := tag[1].strip().lower(), tag[2])
            text = tag[2] if key in ("comment", "remark") else ""
        if set_position := _SET_POSITION.match(line):
            self._set_position = where, read_board(set_position[1]), int(set_position[2] or 0)
            if self.game and not self.awaits_scores and not self._transcript.game.winner:
                self._pass_on_set_position(self.game)
        elif self.game:
            self._transcript.comment(_unboxed(text))
        elif placed := _PLACED_COMMENT.fullmatch(text):
            self._comments[int(placed[1])][int(placed[2] or 0)].append(placed[3])
        else:
            self._comments[1][0].append(_unboxed(text))

    def _begin_game(self, where: str, words: str) -> bool:
        """False if the line gives no scores, which a later game can do without."""
        transcript = self._transcript
        scores = None if re.match(r"[0-9]+\) ", words) else _SCORES.match(words)
        if not scores:
            if not self.game:
                raise MatchFileError(
                    "Expected the players and their scores, like 'Ann : 0  Bob : 0'."
                )
            self._start(where, transcript.game.score_after)
            return False
        left, right = (_RATING.sub("", scores[n].strip()) for n in (1, 3))
        if not self.game:
            transcript.players = ByColor(left, right)
        swapped = left != right and transcript.players == ByColor(right, left)
        points = [int(scores[2]), int(scores[4])]
        self._start(where, ByColor(*(points[::-1] if swapped else points)), swapped)
        return True

    def _begin_lone_game(self, where: str) -> GameReader:
        """With no line `Game 1`, the names are on the line above the rows."""
        if any(_GAME.fullmatch(line.strip()) for line in self._preamble):
            raise MatchFileError("The games have no line like '7 point match' above them.")
        names = self._preamble.pop().strip() if self._preamble else ""
        if _SCORES.match(words := " ".join(names.split())):
            self._begin_game(where, words)
        else:
            left, right, *_ = *re.split("  +" if "  " in names else " ", names), ""
            self._transcript.players = ByColor(left, right)
            self._start(where, ByColor(0, 0))
        assert self.game
        return self.game

    def _start(self, where: str, score: ByColor[int], swapped: bool = False) -> None:
        if self.game:
            self.game.end()
        else:
            self._comments[1][0] += map(_unboxed, self._preamble)
        self._transcript.begin_game(where, score)
        self.game = GameReader(
            self._transcript, self._comments[len(self._transcript.games)], swapped
        )
        self._pass_on_set_position(self.game)

    def _pass_on_set_position(self, game: GameReader) -> None:
        """One that stands above a game's scores has waited for it."""
        if self._set_position:
            game.set_position(*self._set_position)
            self._set_position = None


def _unboxed(text: str) -> str:
    """Without the frame that a title often has. A line of frame alone comes to nothing."""
    text = text.strip(" |*{}")
    return text if re.search(r"[^\W_]", text) else ""


def _read_tags(tags: dict[str, str], transcript: Transcript) -> None:
    if variation := tags.get("variation", "").strip():
        if variation.lower() not in _IS_NACKGAMMON:
            raise MatchFileError(f"The file is of {tidy(variation)}, not standard backgammon.")
        transcript.switches["nackgammon"] = _IS_NACKGAMMON[variation.lower()]
    for tag, switch in SWITCH_TAGS.items():
        if tag.lower() in tags:
            transcript.switches[switch] = tags[tag.lower()].strip().lower() == "on"
    transcript.switches["cube"] = tags.get("cubelimit") != "1"
    event, round_, site, date = (
        tags.get(tag, "") for tag in ("event", "round", "site", "eventdate")
    )
    transcript.info = MatchInfo(event, round_, site, date.replace(".", "-"))
