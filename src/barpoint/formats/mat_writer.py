"""Writing Jellyfish text as GNU Backgammon does."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from barpoint.formats.export import scored_games
from barpoint.formats.limits import MatchFileError
from barpoint.formats.mat import SWITCH_TAGS
from barpoint.formats.positions.snowie import snowie_line
from barpoint.formats.positions.xgid import write_board
from barpoint.formats.record import Event, GameRecord, IllegalPlay, MatchRecord, SetUp, advance
from barpoint.formats.text import tidy, tidy_comment
from barpoint.rules import Beaver, ByColor, Color, Double, Drop, Game, Play, Raccoon, Take

_NO_SET_UP = "Jellyfish text cannot hold this set-up position; choose SGF or JSON."


def write_mat(record: MatchRecord) -> str:
    names = ByColor(*(_plain(record.players[color]) or color.title() for color in Color))
    above, lines = list(_tags(record)), ["", f" {record.length or 0} point match", ""]
    for number, game in enumerate(scored_games(record), 1):
        left, right = (f"{names[color]} : {game.start.score[color]}" for color in Color)
        cells = list(_cells(game, names))
        lines += [f" Game {number}", f" {left:<30} {right}", *_set_position(game, bool(cells))]
        above += _comments(number, game, [event for event, _, _ in cells])
        rows: list[list[str]] = []
        for _, player, text in cells:
            if player is Color.WHITE or not rows or rows[-1][1]:
                rows.append(["", ""])
            rows[-1][player is Color.BLACK] = text
        # GNU Backgammon reads past the end of a short line, so the left column is always padded.
        lines += [f"{n:3}) {row[0]:<27} {row[1]}" for n, row in enumerate(rows, 1)]
        if game.winner:
            indent = 6 if game.winner is Color.WHITE else 34
            lines.append(f"{'':{indent}}Wins {game.points} point{'s' * (game.points != 1)}")
        lines.append("")
    return "\n".join(above + lines) + "\n"


def _plain(text: str) -> str:
    return tidy(re.sub(r'[:,;"\[\]()]', " ", text)).lstrip("# ")


def _tags(record: MatchRecord) -> Iterator[str]:
    info, rules = record.info, record.rules
    tags = {"Site": info.site, "Event": info.event, "Round": info.round}
    tags["EventDate"] = info.date.replace("-", ".")
    switches = ["Crawford"] if record.length else ["Jacoby", "Beaver"]
    switches += ["Gammons"] * (not rules.gammons) + ["Backgammons"] * (not rules.backgammons)
    tags |= {tag: "On" if getattr(rules, SWITCH_TAGS[tag]) else "Off" for tag in switches}
    tags["CubeLimit"] = "" if rules.cube else "1"
    tags["Variation"] = "NackGammon" if rules.nackgammon else ""
    for tag, value in tags.items():
        if text := tidy(re.sub(r'["\[\]]', " ", value)):
            yield f'; [{tag} "{text}"]'


def _comments(number: int, game: GameRecord, events: list[int]) -> Iterator[str]:
    """They stand above the games, since other programs take a line among the rows for a move."""
    for comment in game.comments:
        cells = 0 if comment.event is None else bisect_right(events, comment.event)
        place = f"Game {number}" + f", entry {cells}" * (cells > 0)
        yield from (f"; {place}: {line}" for line in tidy_comment(comment.text).splitlines())


def _set_position(game: GameRecord, has_cells: bool) -> Iterator[str]:
    """`Set Pos` holds only the checkers. The first cell must show who is on roll."""
    start = game.start
    board = start.position_for(Color.WHITE)
    is_set = board != start.rules.opening_position
    if (
        start.cube.owner
        or start.cube_offers
        or (is_set and (start.cube.value > 1 or not has_cells))
    ):
        raise MatchFileError(_NO_SET_UP)
    if is_set:
        yield f"; Set Pos={write_board(board)}/0"


def _cells(game: GameRecord, names: ByColor[str]) -> Iterator[tuple[int, Color, str]]:
    """Each with the index of its event."""
    for index, (before, event) in enumerate(game.moments()):
        if text := _cell(before, event, names):
            yield index, before.actor or before.turn, text
    if game.final.dice:
        yield len(game.events) - 1, game.final.turn, f"{game.final.dice}:"


def _cell(before: Game, event: Event, names: ByColor[str]) -> str | None:
    match event:
        case Play():
            steps = (f"{step.source}/{step.target}{'*' * step.hit}" for step in event.steps)
            return f"{before.dice}: {' '.join(steps)}"
        case IllegalPlay():
            return f"{before.dice}: Illegal play ({snowie_line(advance(before, event), names)})"
        case Double():
            return f" Doubles => {2 * before.cube.value}"
        case Beaver() | Raccoon():
            return f" Beavers => {4 * before.cube.value}"
        case Take() if before.cube_offers == 1:
            return " Takes"
        case Drop():
            return " Drops"
        case SetUp(game):
            board = game.position_for(before.turn)
            if (board, game.cube, game.cube_offers) != (before.position, before.cube, 0):
                raise MatchFileError(_NO_SET_UP)
    return None
