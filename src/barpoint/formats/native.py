"""barpoint's own JSON, which keeps everything. docs/formats.md describes it."""

import json
from dataclasses import asdict, fields, replace
from typing import Any, TypeVar

from barpoint.dice import Proof
from barpoint.errors import BarpointError
from barpoint.formats.ids import read_id, xgid
from barpoint.formats.limits import MAX_ENTRIES, MAX_GAMES, MatchFileError, check_count
from barpoint.formats.record import (
    Event,
    GameRecord,
    IllegalPlay,
    MatchInfo,
    MatchRecord,
    OddityKind,
    SetUp,
)
from barpoint.formats.transcript import Entry, replay_game, tidy
from barpoint.rules import (
    Accept,
    Beaver,
    ByColor,
    Color,
    Crawford,
    Cube,
    Double,
    Drop,
    Ending,
    Game,
    Open,
    Play,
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
_SEATS = (Color.WHITE, Color.BLACK)
_ENDINGS = {Ending.BORNE_OFF: "bearoff", Ending.DROPPED: "drop", Ending.RESIGNED: "resign"}
_PLAIN_ACTIONS: dict[str, Event] = {
    "double": Double(),
    "take": Take(),
    "drop": Drop(),
    "beaver": Beaver(),
    "raccoon": Raccoon(),
    "accept": Accept(),
    "refuse": Refuse(),
}
_TYPE_NAMES = {
    int: "a whole number",
    str: "text",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}


def write_json(record: MatchRecord) -> str:
    games = [_game(game) for game in record.games]
    for oddity in record.oddities():
        games[oddity.game]["oddities"].append({"kind": oddity.kind, "action": oddity.event})
    document = {
        "format": FORMAT,
        "version": VERSION,
        "length": record.length or 0,
        "players": list(record.players),
        "score": list(record.score),
        "winner": _seat(record.winner),
        "conceded_by": _seat(record.conceded_by),
        "rules": asdict(record.rules),
        "info": asdict(record.info),
        "help_used": list(record.help_used),
        "dice_proof": record.dice_proof and record.dice_proof.to_json(),
        "games": games,
    }
    return _lay_out(document, "") + "\n"


def _lay_out(value: Any, indent: str) -> str:
    """Indented down to the actions, each of which stays on one line."""
    inner = indent + "  "
    if isinstance(value, dict) and value.keys() & {"games", "actions"}:
        items = [f'{inner}"{key}": {_lay_out(item, inner)}' for key, item in value.items()]
        return "{\n" + ",\n".join(items) + f"\n{indent}}}"
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return "[\n" + ",\n".join(inner + _lay_out(item, inner) for item in value) + f"\n{indent}]"
    return json.dumps(value, ensure_ascii=False)


def _seat(color: Color | None) -> int | None:
    return _SEATS.index(color) if color else None


def _game(game: GameRecord) -> dict[str, Any]:
    return {
        "score_before": list(game.start.score),
        "crawford": game.start.crawford is Crawford.DURING,
        "start": xgid(game.start) if game.start.opened else None,
        "stake": game.start.cube.value,
        "winner": _seat(game.winner),
        "points": game.points,
        "end": _ENDINGS[game.ending] if game.ending else "unfinished",
        "final_position_id": game.final.position_for(Color.WHITE).id,
        "final_xgid": xgid(game.final),
        "oddities": [],
        "actions": [_action(before, event) for before, event in game.moments()],
    }


def _action(before: Game, event: Event) -> dict[str, Any]:
    player = _seat(before.actor)
    match event:
        case Open(white, black):
            return {"type": "open", "dice": [white, black]}
        case Roll():
            return {"type": "roll", "player": player, "dice": [event.high, event.low]}
        case Play():
            return {"type": "play", "player": player, "play": " ".join(map(str, event.steps))}
        case IllegalPlay(result, notation):
            return {"type": "illegal_play", "player": player, "play": notation, "after": result.id}
        case Resign(kind, color):
            return {"type": "resign", "player": _seat(color or before.turn), "kind": int(kind)}
        case SetUp(game):
            return {"type": "set_up", "xgid": xgid(game)}
        case _:
            return {"type": type(event).__name__.lower(), "player": player}


def read_json(text: str, most_actions: int) -> MatchRecord:
    document = _document(text)
    try:
        return _read_match(document, _games(document, most_actions))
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
    return _SEATS[seat]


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
    )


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
        entries = []
        for number, action in enumerate(game["actions"], 1):
            place = f"{where}, action {number}"
            entries.append(_read_action(place, action, start))
    except BarpointError as error:
        raise MatchFileError(f"{place}: {error}") from None
    return replay_game(start, entries, stated)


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
