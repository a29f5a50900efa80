"""Jellyfish text (.mat, .txt), read in all its dialects and written as GNU Backgammon does."""

import re
from collections.abc import Iterator

from barpoint.errors import BarpointError
from barpoint.formats.export import scored_games
from barpoint.formats.limits import (
    MAX_ENTRIES,
    MAX_JELLYFISH_CHARACTERS,
    MatchFileError,
    check_count,
)
from barpoint.formats.record import GameRecord, IllegalPlay, MatchInfo, MatchRecord, SetUp
from barpoint.formats.transcript import Entry, GameTranscript, Transcript, replay, tidy
from barpoint.rules import (
    BAR,
    Beaver,
    ByColor,
    Color,
    Double,
    Drop,
    Game,
    Play,
    Position,
    Raccoon,
    Roll,
    Take,
)

HEADING = re.compile(r"^[^\S\n]{0,80}([0-9]{1,5})[^\S\n]+points?[^\S\n]+match\b", re.I | re.M)
_TAG = re.compile(r';\s*\[([^"]*)"(.*)"\s*\]')
_GAME = re.compile(r"Game [0-9]+", re.I)
_SCORES = re.compile(r"(.*?): ?([0-9]{1,9}) (.*): ?([0-9]{1,9})")
_RATING = re.compile(r", ?[0-9][0-9.]*$")
_ENTRY = re.compile(
    r"(?<![0-9/])[1-6][1-6]:(?: *Illegal play *\(.*?;\))?"
    r"|\b(?:Doubles|Takes|Accepts|Drops|Passes|Rejects|Beavers|Raccoons|Wins|Losses|Resigns)",
    re.I,
)
_MOVE_NUMBER = re.compile(r"(?:^| )[0-9]+\)$")
_WINS = re.compile(r"Wins ([0-9]{1,9})\b", re.I)
_NOT_PLAYED = re.compile(r"|\?+|can(?:not|'t) move\.?", re.I)
_CUBE_ACTIONS: dict[str, Double | Take | Drop | Beaver] = {
    "doubles": Double(),
    "beavers": Beaver(),
    "raccoons": Beaver(),
    "takes": Take(),
    "accepts": Take(),
    "drops": Drop(),
    "passes": Drop(),
    "rejects": Drop(),
}
_SWITCH_TAGS = {
    "Crawford": "crawford",
    "Jacoby": "jacoby",
    "Beaver": "beavers",
    "Gammons": "gammons",
    "Backgammons": "backgammons",
}
_RIGHT_COLUMN = 20
_LONGEST_LINE = 1000


def read_mat(text: str, most_actions: int) -> MatchRecord:
    check_count(text.count("\n"), 2 * MAX_ENTRIES, "lines")
    check_count(len(text), MAX_JELLYFISH_CHARACTERS, "characters of Jellyfish text")
    reader = _Reader()
    for number, line in enumerate(text.split("\n"), 1):
        try:
            reader.read(f"Line {number}", line)
        except BarpointError as error:
            raise MatchFileError(f"Line {number}: {error}") from None
    return replay(reader.transcript(), most_actions)


class _Reader:
    def __init__(self) -> None:
        self.tags: dict[str, str] = {}
        self.length: int | None = None
        self.players = ByColor("", "")
        self.games: list[GameTranscript] = []
        self.awaits_scores = False
        self.entries_seen = 0

    def read(self, where: str, line: str) -> None:
        if line.lstrip().startswith((";", "#")):
            if tag := _TAG.match(line.strip()[:_LONGEST_LINE]):
                self.tags.setdefault(tag[1].strip().lower(), tag[2])
            return
        if len(line := line.rstrip()) > _LONGEST_LINE:
            raise MatchFileError(f"The line is longer than {_LONGEST_LINE} characters.")
        line = re.sub(r"\s", " ", line.expandtabs())
        if not (words := " ".join(line.split())):
            return
        if self.awaits_scores:
            self._read_scores(where, words)
        elif heading := HEADING.match(words):
            if self.games:
                raise MatchFileError("A second match starts here; save each in a file of its own.")
            self.length = int(heading[1]) or None
        elif _GAME.fullmatch(words):
            self.awaits_scores = True
        elif self.games:
            self._read_entries(where, line)
        elif re.match(r"[0-9]+\) [1-6][1-6]:", words):
            raise MatchFileError("A move comes before any line `Game 1`.")

    def transcript(self) -> Transcript:
        variation = self.tags.get("variation", "").strip()
        if variation.lower() not in ("", "backgammon", "standard"):
            raise MatchFileError(f"The file is of {tidy(variation)}, not standard backgammon.")
        switches = {
            switch: self.tags[tag.lower()].strip().lower() == "on"
            for tag, switch in _SWITCH_TAGS.items()
            if tag.lower() in self.tags
        }
        switches["cube"] = self.tags.get("cubelimit") != "1"
        event, round_, site, date = (
            self.tags.get(tag, "") for tag in ("event", "round", "site", "eventdate")
        )
        info = MatchInfo(event, round_, site, date.replace(".", "-"))
        return Transcript(self.players, self.length, self.games, switches, info)

    def _read_scores(self, where: str, words: str) -> None:
        if not (scores := _SCORES.match(words)) or re.match(r"[0-9]+\) ", words):
            raise MatchFileError("Expected the players and their scores, like `Ann : 0  Bob : 0`.")
        if not self.games:
            self.players = ByColor(*(_RATING.sub("", scores[n].strip()) for n in (1, 3)))
        self.games.append(GameTranscript(where, ByColor(int(scores[2]), int(scores[4]))))
        self.awaits_scores = False

    def _read_entries(self, where: str, line: str) -> None:
        game = self.games[-1]
        starts = [entry.start() for entry in _ENTRY.finditer(line)]
        self.entries_seen += len(starts)
        check_count(self.entries_seen, MAX_ENTRIES, "actions")
        lead = line[: starts[0] if starts else None].strip()
        # Free text may follow a result, but not stand among the moves.
        if _MOVE_NUMBER.sub("", lead) and (starts or not game.stated):
            raise MatchFileError(f"{lead[:40]!r} is not a roll, a cube action or a result.")
        for index, (start, end) in enumerate(zip(starts, [*starts[1:], None], strict=False)):
            player = Color.BLACK if index or start >= _RIGHT_COLUMN else Color.WHITE
            text = _MOVE_NUMBER.sub("", " ".join(line[start:end].split()))
            verb = re.split(r"\W", text)[0].lower()
            if verb == "wins":
                if not (wins := _WINS.match(text)):
                    raise MatchFileError("`Wins` has no number of points after it.")
                game.stated = (player, int(wins[1]))
            elif verb in _CUBE_ACTIONS:
                game.entries.append(Entry(where, player, _CUBE_ACTIONS[verb]))
            elif text[0].isdigit():
                game.entries.append(Entry(where, player, Roll(int(text[0]), int(text[1]))))
                play = text[3:].strip()
                if play.lower().startswith("illegal play"):
                    game.entries.append(Entry(where, player, _read_snowie_board(play)))
                elif not _NOT_PLAYED.fullmatch(play):
                    game.entries.append(Entry(where, player, play))


def _read_snowie_board(text: str) -> Position:
    """The position after an illegal play, which Snowie gives as the next player sees it."""
    counts = text.split(";")[12:38]
    if len(counts) != 26 or not all(re.fullmatch(r"-?[0-9]{1,2}", n) for n in counts):
        raise MatchFileError("The board after `Illegal play` is not 40 fields ended by `;`.")
    board = list(map(int, counts))
    on_roll = {point: board[point] for point in range(1, BAR) if board[point] > 0}
    mover = {BAR - point: -board[point] for point in range(1, BAR) if board[point] < 0}
    return Position.from_points(on_roll | {BAR: abs(board[BAR])}, mover | {BAR: abs(board[0])})


def write_mat(record: MatchRecord) -> str:
    names = ByColor(*(_plain(record.players[color]) or color.title() for color in Color))
    lines = [*_tags(record), "", f" {record.length or 0} point match", ""]
    for number, game in enumerate(scored_games(record), 1):
        left, right = (f"{names[color]} : {game.start.score[color]}" for color in Color)
        lines += [f" Game {number}", f" {left:<30} {right}"]
        rows: list[list[str]] = []
        for player, text in _entries(game, names):
            if player is Color.WHITE or not rows or rows[-1][1]:
                rows.append(["", ""])
            rows[-1][player is Color.BLACK] = text
        # GNU Backgammon reads past the end of a short line, so the left column is always padded.
        lines += [f"{n:3}) {row[0]:<27} {row[1]}" for n, row in enumerate(rows, 1)]
        if game.winner:
            indent = 6 if game.winner is Color.WHITE else 34
            lines.append(f"{'':{indent}}Wins {game.points} point{'s' * (game.points != 1)}")
        lines.append("")
    return "\n".join(lines) + "\n"


def _plain(text: str) -> str:
    return tidy(re.sub(r'[:,;"\[\]()]', " ", text)).lstrip("# ")


def _tags(record: MatchRecord) -> Iterator[str]:
    info, rules = record.info, record.rules
    tags = {"Site": info.site, "Event": info.event, "Round": info.round}
    tags["EventDate"] = info.date.replace("-", ".")
    switches = ["Crawford"] if record.length else ["Jacoby", "Beaver"]
    switches += ["Gammons"] * (not rules.gammons) + ["Backgammons"] * (not rules.backgammons)
    tags |= {tag: "On" if getattr(rules, _SWITCH_TAGS[tag]) else "Off" for tag in switches}
    tags["CubeLimit"] = "" if rules.cube else "1"
    for tag, value in tags.items():
        if text := tidy(re.sub(r'["\[\]]', " ", value)):
            yield f'; [{tag} "{text}"]'


def _entries(game: GameRecord, names: ByColor[str]) -> Iterator[tuple[Color, str]]:
    _refuse_set_up(game.start, Game(cube=game.start.cube) if not game.start.cube.owner else Game())
    for before, event in game.moments():
        player = before.actor or before.turn
        match event:
            case Play():
                steps = (f"{step.source}/{step.target}{'*' * step.hit}" for step in event.steps)
                yield player, f"{before.dice}: {' '.join(steps)}"
            case IllegalPlay():
                yield player, f"{before.dice}: Illegal play ({_snowie_board(before, event, names)})"
            case Double():
                yield player, f" Doubles => {2 * before.cube.value}"
            case Beaver() | Raccoon():
                yield player, f" Beavers => {4 * before.cube.value}"
            case Take() if before.cube_offers == 1:
                yield player, " Takes"
            case Drop():
                yield player, " Drops"
            case SetUp():
                _refuse_set_up(event.game, before)
    if game.final.dice:
        yield game.final.turn, f"{game.final.dice}:"


def _refuse_set_up(game: Game, expected: Game) -> None:
    board = game.position_for(expected.turn)
    if (board, game.cube, game.cube_offers) != (expected.position, expected.cube, 0):
        raise MatchFileError("Jellyfish text cannot hold a set-up position; choose SGF or JSON.")


def _snowie_board(game: Game, play: IllegalPlay, names: ByColor[str]) -> str:
    mover, on_roll, board = game.turn, game.turn.opponent, play.result
    owner = {on_roll: 1, None: 0, mover: -1}[game.cube.owner]
    fields = [
        *(game.length or 0, int(game.rules.jacoby), 0, 1, int(mover is Color.BLACK)),
        *(names[on_roll], names[mover], 0, game.score[on_roll], game.score[mover]),
        *(game.cube.value, owner, -board.opponent[BAR]),
        *(board.mover[point] - board.opponent[BAR - point] for point in range(1, BAR)),
        *(board.mover[BAR], 0, 0),
    ]
    return "".join(f"{field};" for field in fields)
