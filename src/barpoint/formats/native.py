"""Reading barpoint's own JSON, where what is missing takes its default."""

import json
from collections.abc import Iterator
from dataclasses import fields, replace
from typing import Any, TypeVar

from barpoint.dice import Proof
from barpoint.errors import BarpointError
from barpoint.formats.limits import (
    MAX_COMMENTED_CHARACTERS,
    MAX_ENTRIES,
    MAX_GAMES,
    MatchFileError,
    check_count,
)
from barpoint.formats.positions.pasted import read_id
from barpoint.formats.record import (
    Comment,
    Event,
    GameRecord,
    IllegalPlay,
    MatchInfo,
    MatchRecord,
    OddityKind,
    Repair,
    SetUp,
    Stop,
    StopReason,
    replayed,
)
from barpoint.formats.replay.table import Table
from barpoint.formats.replay.transcript import Entry
from barpoint.formats.text import tidy, tidy_comment
from barpoint.rules import (
    Accept,
    Beaver,
    ByColor,
    Color,
    Crawford,
    Cube,
    Double,
    Drop,
    Game,
    Open,
    Position,
    Raccoon,
    Refuse,
    Resign,
    Roll,
    Rules,
    Take,
    WinKind,
)

T = TypeVar("T")

FORMAT = "barpoint-match"
VERSION = 1
SEATS = (Color.WHITE, Color.BLACK)
_PLAIN_ACTIONS: dict[str, Event] = {
    "double": Double(),
    "take": Take(),
    "drop": Drop(),
    "beaver": Beaver(),
    "raccoon": Raccoon(),
    "accept": Accept(),
    "refuse": Refuse(),
}
_REPAIRS = (OddityKind.SKIPPED, OddityKind.GUESSED_PLAY, OddityKind.CORRECTED_RESULT)
_TYPE_NAMES = {
    int: "a whole number",
    str: "text",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}


def read_json(text: str, most_actions: int) -> MatchRecord:
    document = _document(text)
    games = _games(document, most_actions)
    try:
        return _read_match(document, games)
    except BarpointError as error:
        raise MatchFileError(str(error)) from None


def read_json_throws(text: str) -> tuple[Proof | None, list[list[Open | Roll]]]:
    document = _document(text)
    games = []
    for game in _games(document, MAX_ENTRIES):
        throws: list[Open | Roll] = []
        for action in game["actions"]:
            if (kind := _field(action, "type", str)) in ("open", "roll"):
                dice = _pair(action, "dice", int)
                throws.append(Open(*dice) if kind == "open" else Roll(*dice))
        games.append(throws)
    return _proof(document), games


def _document(text: str) -> dict[str, Any]:
    check_count(sum(map(text.count, "{[")), 10 * MAX_ENTRIES, "values")
    try:
        document = json.loads(text)
    except json.JSONDecodeError as error:
        raise MatchFileError(f"Line {error.lineno}: This is not JSON: {error.msg}.") from None
    except (RecursionError, ValueError):
        raise MatchFileError("The JSON is nested too deeply, or holds an endless number.") from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise MatchFileError(f'The JSON is not a match: it lacks "format": "{FORMAT}".')
    if (version := _field(document, "version", int)) != VERSION:
        raise MatchFileError(f"The file has version {version}; this barpoint reads {VERSION}.")
    return document


def _games(document: dict[str, Any], most_actions: int) -> list[Any]:
    games = _field(document, "games", list)
    check_count(len(games), MAX_GAMES, "games")
    check_count(sum(len(_field(game, "actions", list)) for game in games), most_actions, "actions")
    comments = (each for game in games for each in _field(game, "comments", list, []))
    commented = sum(len(_field(comment, "text", str)) for comment in comments)
    check_count(commented, MAX_COMMENTED_CHARACTERS, "characters of comments")
    return games


def _proof(document: dict[str, Any]) -> Proof | None:
    if document.get("dice_proof") is None:
        return None
    return Proof.from_json(_field(document, "dice_proof", dict))


def _field(parent: object, key: str, kind: type[T], default: T | None = None) -> T:
    value = parent.get(key, default) if isinstance(parent, dict) else None
    if type(value) is not kind:
        raise MatchFileError(f'"{key}" should be {_TYPE_NAMES[kind]}.')
    return value


def _pair(parent: object, key: str, kind: type[T], default: T | None = None) -> ByColor[T]:
    values = _field(parent, key, list, [default, default])
    if [type(value) for value in values] != [kind, kind]:
        raise MatchFileError(f'"{key}" should be two values, each {_TYPE_NAMES[kind]}.')
    return ByColor(*values)


def _stated(parent: object, key: str, kind: type) -> dict[str, Any]:
    """The fields of a dataclass that the file has, so that the rest take their defaults."""
    stated = _field(parent, key, dict, {})
    return {f.name: _field(stated, f.name, type(f.default), f.default) for f in fields(kind)}


def _color(parent: object, key: str) -> Color:
    if (seat := _field(parent, key, int)) not in (0, 1):
        raise MatchFileError(f'"{key}" should be 0 or 1.')
    return SEATS[seat]


def _read_match(document: dict[str, Any], games: list[Any]) -> MatchRecord:
    length, rules = _field(document, "length", int) or None, _read_rules(document)
    details = _stated(document, "info", MatchInfo)
    return MatchRecord(
        ByColor(*map(tidy, _pair(document, "players", str, ""))),
        length,
        rules,
        tuple(_read_game(f"Game {n}", game, length, rules) for n, game in enumerate(games, 1)),
        MatchInfo(**{name: tidy(text) for name, text in details.items()}),
        None if document.get("conceded_by") is None else _color(document, "conceded_by"),
        _pair(document, "help_used", bool, False),
        _proof(document),
        _stop(document),
    )


def _stop(document: dict[str, Any]) -> Stop | None:
    if (stop := document.get("stop")) is None:
        return None
    # A reason that a later version has added is passed over.
    if (reason := _field(stop, "reason", str)) not in list(StopReason):
        return None
    return Stop(StopReason(reason), None if stop.get("by") is None else _color(stop, "by"))


def _read_rules(document: dict[str, Any]) -> Rules:
    known = _stated(document, "rules", Rules)
    # To pass over a rule that was in force would be to misjudge the match.
    for name, value in document.get("rules", {}).items():
        if value and name not in known:
            raise MatchFileError(f"The match has the rule {name[:30]!r}; upgrade barpoint for it.")
    return Rules(**known)


def _read_game(where: str, game: dict[str, Any], length: int | None, rules: Rules) -> GameRecord:
    place = where
    try:
        unlimited = {"kind": OddityKind.UNLIMITED_PLAY, "action": None}
        start = Game(
            rules.opening_position,
            cube=Cube(_field(game, "stake", int, 1)),
            score=_pair(game, "score_before", int),
            length=None if unlimited in _field(game, "oddities", list, []) else length,
            crawford=Crawford.DURING if _field(game, "crawford", bool, False) else Crawford.BEFORE,
            rules=rules,
            opened=False,
        )
        if game.get("start") is not None:
            start = _placed(_field(game, "start", str), start)
        stated = None
        if game.get("winner") is not None:
            stated = (_color(game, "winner"), max(_field(game, "points", int), 0))
        repairs, comments = tuple(_repairs(game)), tuple(_comments(game))
        entries = []
        for number, action in enumerate(game["actions"], 1):
            place = f"{where}, action {number}"
            entries.append(_read_action(place, action, start))
    except BarpointError as error:
        raise MatchFileError(f"{place}: {error}") from None
    table = Table(start)
    for entry in entries:
        table.enter(entry)
    is_whole = "final_xgid" in game  # as barpoint writes it, with nothing left out
    if stated and not is_whole and not any(r.kind is OddityKind.SKIPPED for r in repairs):
        table.finish(stated[0])
    return replayed(table.states, table.events, stated, repairs, comments)


def _repairs(game: dict[str, Any]) -> Iterator[Repair]:
    """The other oddities are found again by looking at the game."""
    for oddity in _field(game, "oddities", list, []):
        if (kind := _field(oddity, "kind", str)) in _REPAIRS:
            detail = tidy(_field(oddity, "detail", str, ""))
            yield Repair(OddityKind(kind), _action_index(oddity, game), detail)


def _comments(game: dict[str, Any]) -> Iterator[Comment]:
    for comment in _field(game, "comments", list, []):
        yield Comment(_action_index(comment, game), tidy_comment(_field(comment, "text", str)))


def _action_index(note: object, game: dict[str, Any]) -> int | None:
    if not isinstance(note, dict) or note.get("action") is None:
        return None
    if (index := _field(note, "action", int)) not in range(len(game["actions"])):
        raise MatchFileError(f"There is no action {index} to comment on.")
    return index


def _placed(position_id: str, start: Game) -> Game:
    """An ID's board, dice and cube, at this game's score and rules."""
    return replace(
        read_id(position_id),
        score=start.score,
        length=start.length,
        crawford=start.crawford,
        rules=start.rules,
    )


def _read_action(where: str, action: object, start: Game) -> Entry:
    kind = _field(action, "type", str)
    if kind == "open":
        return Entry(where, None, Open(*_pair(action, "dice", int)))
    if kind == "set_up":
        return Entry(where, None, SetUp(_placed(_field(action, "xgid", str), start)))
    player = _color(action, "player")
    if kind == "roll":
        return Entry(where, player, Roll(*_pair(action, "dice", int)))
    if kind == "play":
        return Entry(where, player, _field(action, "play", str))
    if kind == "illegal_play":
        after = Position.from_id(_field(action, "after", str))
        return Entry(where, player, IllegalPlay(after, tidy(_field(action, "play", str))))
    if kind == "resign":
        if (points := _field(action, "kind", int)) not in list(WinKind):
            raise MatchFileError('"kind" should be 1, 2 or 3.')
        return Entry(where, player, Resign(WinKind(points), player))
    if kind not in _PLAIN_ACTIONS:
        raise MatchFileError(f"There is no action {kind[:30]!r}.")
    return Entry(where, player, _PLAIN_ACTIONS[kind])
