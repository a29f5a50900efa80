"""Writing GNU Backgammon's SGF."""

import re
from collections import defaultdict
from collections.abc import Iterator

from barpoint.formats.export import scored_games
from barpoint.formats.record import Event, GameRecord, IllegalPlay, MatchRecord, SetUp
from barpoint.formats.sgf import INFO, LETTERS
from barpoint.formats.text import tidy, tidy_comment
from barpoint.rules import (
    BAR,
    OFF,
    Beaver,
    Color,
    Crawford,
    Double,
    Drop,
    Ending,
    Game,
    Play,
    Position,
    Raccoon,
    Take,
)


def write_sgf(record: MatchRecord) -> str:
    return "".join(
        "(" + "\n".join(_commented_nodes(_root(record, number, game), game)) + ")\n"
        for number, game in enumerate(scored_games(record))
    )


def _key(color: Color) -> str:
    return color.name[0]


def _text(key: str, text: str) -> str:
    escaped = re.sub(
        r"[\\\]]", r"\\\g<0>", tidy_comment(text) if key in ("C", "GC") else tidy(text)
    )
    return f"{key}[{escaped}]" if escaped else ""


def _root(record: MatchRecord, number: int, game: GameRecord) -> str:
    start, rules = game.start, record.rules
    switches = {
        "NoCube": not rules.cube,
        "Crawford": rules.crawford and record.length,
        "CrawfordGame": start.crawford is Crawford.DURING,
        "Jacoby": rules.jacoby,
        "Nackgammon": rules.nackgammon,
    }
    root = (
        f";FF[4]GM[6]CA[UTF-8]AP[barpoint:1]MI[length:{record.length or 0}]"
        f"[game:{number}][ws:{start.score.white}][bs:{start.score.black}]"
    )
    root += "".join(_text("P" + _key(c), record.players[c] or c.title()) for c in Color)
    if not number:
        root += "".join(_text(key, getattr(record.info, name)) for key, name in INFO.items())
    root += _text("RU", ":".join(name for name, on in switches.items() if on))
    stake = next((state for state in game.states if state.opened), start).cube.value
    if stake > 1 and not start.opened:
        root += f"CV[{stake}]"
    if game.winner:
        root += f"RE[{_key(game.winner)}+{game.points}{'R' * (game.ending is Ending.RESIGNED)}]"
    return root


def _commented_nodes(root: str, game: GameRecord) -> list[str]:
    """A comment goes into the last node written, as not every event has one of its own."""
    nodes = [root, *(_set_up(game.start) if game.start.opened else ())]
    last_nodes: dict[int | None, int] = {None: 0}
    for index, (before, event) in enumerate(game.moments()):
        nodes += _nodes(before, event)
        last_nodes[index] = len(nodes) - 1
    if game.final.dice:
        nodes.append(f";PL[{_key(game.final.turn)}]DI[{game.final.dice}]")
        last_nodes[len(game.events) - 1] = len(nodes) - 1
    texts = defaultdict(list)
    for comment in game.comments:
        texts[last_nodes.get(comment.event, 0)].append(comment.text)
    for node, lines in texts.items():
        nodes[node] += _text("C" if node else "GC", "\n".join(lines))
    return nodes


def _nodes(before: Game, event: Event) -> Iterator[str]:
    player = before.actor or before.turn
    key = _key(player)
    match event:
        case Play():
            letters = LETTERS[player]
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
        checkers = "".join(f"[{LETTERS[color][p]}]" * side[p] for p in range(OFF + 1, BAR + 1))
        node += f"A{_key(color)}{checkers}" if checkers else ""
    return node
