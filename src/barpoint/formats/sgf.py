"""GNU Backgammon's SGF. Letters name fixed points: `a` is White's 1-point and Black's 24-point."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from barpoint.errors import BarpointError
from barpoint.formats.export import scored_games
from barpoint.formats.limits import MAX_ENTRIES, MAX_GAMES, MAX_TEXT, MatchFileError, check_count
from barpoint.formats.record import GameRecord, IllegalPlay, MatchInfo, MatchRecord, SetUp
from barpoint.formats.transcript import Entry, GameTranscript, Layout, Transcript, replay, tidy
from barpoint.rules import (
    BAR,
    OFF,
    Beaver,
    ByColor,
    Color,
    Crawford,
    Double,
    Drop,
    Ending,
    Game,
    Play,
    Position,
    Raccoon,
    Roll,
    Take,
)

_TOKEN = re.compile(r"\s*+(?:([();])|([A-Za-z]++)|\[((?:[^\\\]]++|\\.)*+)\])", re.S)
_MAX_TOKENS = 40 * MAX_ENTRIES
_PLAYERS = {"W": Color.WHITE, "B": Color.BLACK}
_CUBE_ACTIONS: dict[str, Double | Take | Drop] = {
    "double": Double(),
    "take": Take(),
    "drop": Drop(),
}
_INFO = {"EV": "event", "RO": "round", "PC": "site", "DT": "date"}


@dataclass
class _Node:
    where: str
    properties: dict[str, list[str]] = field(default_factory=dict)

    def value(self, name: str) -> str:
        text = "".join(self.properties.get(name, [])[:1])[: 2 * MAX_TEXT]
        return re.sub(r"\\(.)", r"\1", text, flags=re.S)


def read_sgf(text: str, most_actions: int) -> MatchRecord:
    trees = _main_lines(text)
    games = []
    for nodes in trees:
        node = nodes[0]
        try:
            games.append(game := _read_root(node))
            for node in nodes:
                game.entries += _read_node(node)
        except BarpointError as error:
            raise MatchFileError(f"{node.where}: {error}") from None
    if not trees:
        raise MatchFileError("The file holds no game.")
    root = trees[0][0]
    rules = root.value("RU").split(":")
    switches = {
        "cube": "NoCube" not in rules,
        "crawford": "Crawford" in rules,
        "jacoby": "Jacoby" in rules,
    }
    return replay(
        Transcript(
            ByColor(root.value("PW"), root.value("PB")),
            _match_info(root).get("length") or None,
            games,
            switches,
            MatchInfo(**{name: root.value(key) for key, name in _INFO.items()}),
        ),
        most_actions,
    )


def _main_lines(text: str) -> list[list[_Node]]:
    """The nodes of each game, following the first branch wherever there are variations."""
    check_count(sum(map(text.count, "[;(")), _MAX_TOKENS, "properties")
    trees: list[list[_Node]] = []
    values: list[str] | None = None
    node: _Node | None = None
    depth, position, line, counted, nodes, on_main_line = 0, text.find("("), 1, 0, 0, False
    while token := _TOKEN.match(text, position):
        mark, name, value = token.groups()
        if mark == "(":
            if not depth:
                trees.append([])
                on_main_line = True
                check_count(len(trees), MAX_GAMES, "games")
            depth, node, values = depth + 1, None, None
        elif mark == ")" and depth:
            depth, node, values, on_main_line = depth - 1, None, None, False
        elif mark == ";" and depth:
            line, counted = line + text.count("\n", counted, token.end()), token.end()
            node, values, nodes = _Node(f"Line {line}"), None, nodes + 1
            check_count(nodes, MAX_ENTRIES, "actions")
            if on_main_line:
                trees[-1].append(node)
        elif name and node and values != []:
            values = node.properties[name] = []
        elif value is not None and values is not None:
            values.append(value)
        else:
            break
        position = token.end()
    rest = text[position:].lstrip()
    # Free text may follow the last game.
    if depth or "(;" in rest:
        line = text.count("\n", 0, len(text) - len(rest)) + 1
        cause = f"{rest[:20]!r} is not SGF" if rest else "The file ends in the middle of a game"
        raise MatchFileError(f"Line {line}: {cause}.")
    return [tree for tree in trees if tree]


def _match_info(root: _Node) -> dict[str, int]:
    info = {}
    for item in root.properties.get("MI", []):
        key, _, number = item.partition(":")
        if key in ("length", "ws", "bs"):
            info[key] = _number(number, f"MI[{key}]")
    return info


def _number(text: str, name: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text.strip()):
        raise MatchFileError(f"{name} should be a number, not {text[:20]!r}.")
    return int(text)


def _read_root(root: _Node) -> GameTranscript:
    rules = root.value("RU").split(":")
    if root.value("GM").strip() != "6":
        raise MatchFileError("This SGF game is not backgammon, which is GM[6].")
    if any(rule.startswith(("Nack", "Hyper")) for rule in rules):
        raise MatchFileError("The game is a variant, not standard backgammon.")
    info = _match_info(root)
    score = ByColor(info.get("ws", 0), info.get("bs", 0))
    game = GameTranscript(root.where, score, "CrawfordGame" in rules)
    if result := re.match(r"([WB])\+([0-9]{1,9})", root.value("RE")):
        game.stated = (_PLAYERS[result[1]], int(result[2]))
    return game


def _read_node(node: _Node) -> Iterator[Entry]:
    properties = node.properties
    on_roll = _PLAYERS.get(node.value("PL").upper())
    if properties.keys() & {"PL", "AW", "AB", "CV", "CP"}:
        board = None
        if properties.keys() & {"AW", "AB"}:
            white, black = (
                Counter(_point(letter, color) for letter in properties.get("A" + key, []))
                for key, color in _PLAYERS.items()
            )
            board = Position.from_points(white, black)
        cube = _number(node.value("CV"), "CV") if "CV" in properties else None
        owner = _PLAYERS.get(node.value("CP").upper())
        yield Entry(node.where, on_roll, Layout(board, cube, owner, "CP" in properties))
    if "DI" in properties:
        yield Entry(node.where, on_roll, _roll(node.value("DI")))
    for key, player in _PLAYERS.items():
        if key not in properties:
            continue
        move = "".join(node.value(key).split())
        if move in _CUBE_ACTIONS:
            yield Entry(node.where, player, _CUBE_ACTIONS[move])
            continue
        yield Entry(node.where, player, _roll(move[:2]))
        if len(move) % 2 or len(move) > 32:
            raise MatchFileError(f"{move[:20]!r} is not two dice and a pair of letters to a step.")
        points = [_point(letter, player) for letter in move[2:]]
        if points:
            hops = zip(points[::2], points[1::2], strict=True)
            yield Entry(node.where, player, " ".join(f"{a}/{b}" for a, b in hops))


def _roll(text: str) -> Roll:
    if not re.fullmatch(r"[1-6]{2}", text):
        raise MatchFileError(f"{text[:20]!r} is neither two dice nor a cube action.")
    return Roll(int(text[0]), int(text[1]))


def _letters(color: Color) -> str:
    """By point, from off to the bar."""
    points = "abcdefghijklmnopqrstuvwx"
    return f"z{points if color is Color.WHITE else points[::-1]}y"


def _point(letter: str, color: Color) -> int:
    if not re.fullmatch(r"[a-z]", letter):
        raise MatchFileError(f"{letter[:20]!r} is not a point; those are the letters a to z.")
    return _letters(color).index(letter)


def write_sgf(record: MatchRecord) -> str:
    return "".join(
        "(" + "\n".join([_root(record, number, game), *_nodes(game)]) + ")\n"
        for number, game in enumerate(scored_games(record))
    )


def _key(color: Color) -> str:
    return color.name[0]


def _text(key: str, text: str) -> str:
    escaped = re.sub(r"[\\\]]", r"\\\g<0>", tidy(text))
    return f"{key}[{escaped}]" if escaped else ""


def _root(record: MatchRecord, number: int, game: GameRecord) -> str:
    start, rules = game.start, record.rules
    switches = {
        "NoCube": not rules.cube,
        "Crawford": rules.crawford and record.length,
        "CrawfordGame": start.crawford is Crawford.DURING,
        "Jacoby": rules.jacoby,
    }
    root = (
        f";FF[4]GM[6]CA[UTF-8]AP[barpoint:1]MI[length:{record.length or 0}]"
        f"[game:{number}][ws:{start.score.white}][bs:{start.score.black}]"
    )
    root += "".join(_text("P" + _key(c), record.players[c] or c.title()) for c in Color)
    if not number:
        root += "".join(_text(key, getattr(record.info, name)) for key, name in _INFO.items())
    root += _text("RU", ":".join(name for name, on in switches.items() if on))
    stake = next((state for state in game.states if state.opened), start).cube.value
    if stake > 1 and not start.opened:
        root += f"CV[{stake}]"
    if game.winner:
        root += f"RE[{_key(game.winner)}+{game.points}{'R' * (game.ending is Ending.RESIGNED)}]"
    return root


def _nodes(game: GameRecord) -> Iterator[str]:
    if game.start.opened:
        yield from _set_up(game.start)
    for before, event in game.moments():
        player = before.actor or before.turn
        key = _key(player)
        match event:
            case Play():
                letters = _letters(player)
                steps = "".join(letters[s.source] + letters[s.target] for s in event.steps)
                yield f";{key}[{before.dice}{steps}]"
            case IllegalPlay():
                yield f";PL[{key}]DI[{before.dice}]"
                yield _board(event.result, player.opponent)
            case Double() | Beaver() | Raccoon():
                yield f";{key}[double]"
            case Take():
                yield f";{key}[take]"
            case Drop():
                yield f";{key}[drop]"
            case SetUp():
                yield from _set_up(event.game)
    if game.final.dice:
        yield f";PL[{_key(game.final.turn)}]DI[{game.final.dice}]"


def _set_up(game: Game) -> Iterator[str]:
    yield _board(game.position, game.turn)
    # Beavers on the table are written as the doubles that led to them.
    yield f";CV[{max(game.cube.value >> max(game.cube_offers - 1, 0), 1)}]"
    owner = game.cube.owner if game.cube_offers < 2 else None
    yield f";CP[{_key(owner).lower() if owner else 'c'}]"
    for offer in range(game.cube_offers):
        yield f";{_key(game.turn.opponent if offer % 2 else game.turn)}[double]"


def _board(position: Position, on_roll: Color) -> str:
    node = f";PL[{_key(on_roll)}]AE[a:y]"
    for color in Color:
        side = position.mover if color is on_roll else position.opponent
        checkers = "".join(f"[{_letters(color)[p]}]" * side[p] for p in range(OFF + 1, BAR + 1))
        node += f"A{_key(color)}{checkers}" if checkers else ""
    return node
