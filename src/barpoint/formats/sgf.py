"""Reading backgammon in SGF, as GNU Backgammon, Gibbon and PlayStrategy write it."""

import re
from collections.abc import Iterable
from dataclasses import replace
from string import ascii_lowercase

from barpoint.formats.limits import MatchFileError
from barpoint.formats.record import Event, MatchInfo
from barpoint.formats.replay.transcript import BoardEdit, Layout, Transcript
from barpoint.formats.sgf_nodes import Node, main_line
from barpoint.rules import OFF, Beaver, ByColor, Color, Double, Drop, Roll, Take

_POINTS = "abcdefghijklmnopqrstuvwx"
LETTERS = ByColor(f"z{_POINTS}y", f"z{_POINTS[::-1]}y")
"""By point, from off to the bar: `a` is White's 1-point and Black's 24-point."""
INFO = {"EV": "event", "RO": "round", "PC": "site", "DT": "date"}

_PLAYERS = {"W": Color.WHITE, "B": Color.BLACK}
_SET_UP = {"PL", "AE", "AW", "AB", "CV", "CP"}
_CUBE_ACTIONS: dict[str, Event] = {
    "double": Double(),
    "beaver": Beaver(),
    "raccoon": Beaver(),
    "take": Take(),
    "accept": Take(),
    "drop": Drop(),
    "reject": Drop(),
}
_RESIGNATION = re.compile(r"resign(?::([0-9]{1,9}))?")


def read_sgf(text: str, transcript: Transcript) -> None:
    game = None
    for node in main_line(text):
        # A root inside another game shows that a closing bracket was lost.
        if game is None or node.is_root or "GM" in node.properties:
            if game:
                game.end()
            with transcript.reading(node.where):
                _read_root(node, transcript)
            game = _GameReader(transcript)
        with transcript.reading(node.where):
            game.read(node)
    if game:
        game.end()


def _read_root(root: Node, transcript: Transcript) -> None:
    if root.fault:
        raise MatchFileError(root.fault)
    rules, is_first = root.value("RU").split(":"), not transcript.games
    stated = dict(item.partition(":")[::2] for item in root.values("MI"))
    if is_first:
        _check_variant(root, rules)
        transcript.players = ByColor(root.value("PW"), root.value("PB"))
        transcript.length = _number(stated.get("length", "0"), "MI[length]") or None
        transcript.info = MatchInfo(**{name: root.value(key) for key, name in INFO.items()})
        transcript.switches = {
            "cube": "NoCube" not in rules,
            "crawford": "Crawford" in rules,
            "jacoby": "Jacoby" in rules,
            "nackgammon": "Nackgammon" in rules,
        }
    so_far = ByColor(0, 0) if is_first else transcript.game.score_after
    transcript.begin_game(root.where, so_far, "CrawfordGame" in rules)
    game = transcript.game
    if result := re.match(r"([WB])\+([0-9]{1,9})?", root.value("RE")):
        game.winner, game.points = _PLAYERS[result[1]], int(result[2]) if result[2] else None
    if stated.keys() & {"ws", "bs"}:
        game.score = ByColor(*(_number(stated.get(key, "0"), f"MI[{key}]") for key in ("ws", "bs")))
    # Some programs give every game the same rules, but the game before shows which is Crawford's.
    if not game.crawford and not is_first and game.score == so_far:
        game.crawford = None
    transcript.comment(root.value("GC"))
    _check_variant(root, rules)


def _check_variant(root: Node, rules: list[str]) -> None:
    if root.value("GM").strip() != "6":
        raise MatchFileError("This SGF game is not backgammon, which is GM[6].")
    if any(rule.startswith("Hyper") for rule in rules):
        raise MatchFileError("The game is a variant, not standard backgammon.")


class _GameReader:
    def __init__(self, transcript: Transcript) -> None:
        self._transcript = transcript
        # A set-up may take several nodes, and the board between them need not be a possible one.
        self._layout: tuple[str, Layout] | None = None
        self._on_roll: Color | None = None
        self._first_roll: tuple[str, Color | None, Roll] | None = None
        self._resignation: re.Match[str] | None = None

    def read(self, node: Node) -> None:
        if node.fault:
            raise MatchFileError(node.fault)
        properties = node.properties
        if self._first_roll and "PL" in properties:
            self._lay_out(None)  # that roll was played, and this is the board that it left
        if properties.keys() & _SET_UP:
            self._on_roll = _PLAYERS.get(node.value("PL").upper(), self._on_roll)
            where, layout = self._layout or (node.where, Layout())
            self._layout = where, _laid_out(layout, node)
        if "DI" in properties:
            rolled = node.where, self._on_roll, _roll(node.value("DI"))
            # Gibbon gives a set position's dice before its board.
            if self._transcript.game.entries:
                self._add(*rolled)
            else:
                self._first_roll = rolled
        for key, player in _PLAYERS.items():
            if key in properties:
                self._read_move(node.where, player, "".join(node.value(key).split()))
        if "C" in properties:
            if self._first_roll:
                self._lay_out(None)
            self._transcript.comment(node.value("C"), ahead=self._is_changing_the_board())

    def end(self) -> None:
        self._lay_out(None)

    def _read_move(self, where: str, player: Color, move: str) -> None:
        # The result says all that matters of a resignation, so its offer and answer are no entries.
        if offer := _RESIGNATION.fullmatch(move):
            self._resignation = offer
        elif self._resignation and move in ("accept", "reject"):
            game, points = self._transcript.game, self._resignation[1]
            if move == "accept" and game.points is None:
                game.winner, game.points = player, int(points) if points else None
            self._resignation = None
        elif move in _CUBE_ACTIONS:
            self._add(where, player, _CUBE_ACTIONS[move])
        elif move:
            self._add(where, player, _roll(move[:2]))
            if len(move) % 2 or len(move) > 32:
                raise MatchFileError(
                    f"{move[:20]!r} is not two dice and a pair of letters to a step."
                )
            if points := [_point(letter, player) for letter in move[2:]]:
                hops = zip(points[::2], points[1::2], strict=True)
                self._transcript.add(where, player, " ".join(f"{a}/{b}" for a, b in hops))

    def _add(self, where: str, player: Color | None, event: Event) -> None:
        self._lay_out(player)
        self._transcript.add(where, player, event)

    def _is_changing_the_board(self) -> bool:
        return bool(self._layout and self._transcript.game.entries)

    def _lay_out(self, next_player: Color | None) -> None:
        if self._layout:
            (where, layout), self._layout = self._layout, None
            on_roll = self._on_roll or (next_player if layout.board else None)
            self._transcript.add(where, on_roll, layout)
        if self._first_roll:
            rolled, self._first_roll = self._first_roll, None
            self._transcript.add(*rolled)
        self._on_roll = None


def _laid_out(layout: Layout, node: Node) -> Layout:
    if node.properties.keys() & {"AE", "AW", "AB"}:
        edit = layout.board if isinstance(layout.board, BoardEdit) else BoardEdit()
        emptied = set("".join(map(_span, node.values("AE"))))
        for key, color in _PLAYERS.items():
            for point in _points(emptied, color):
                edit.emptied[color].add(point)
                edit.added[color].pop(point, None)
            edit.added[color].update(_points(filter(None, node.values("A" + key)), color))
        layout = replace(layout, board=edit)
    if "CV" in node.properties:
        layout = replace(layout, cube_value=_number(node.value("CV"), "CV"))
    if "CP" in node.properties:
        layout = replace(layout, cube_owner=_PLAYERS.get(node.value("CP").upper()), moves_cube=True)
    return layout


def _span(value: str) -> str:
    """`a:f` stands for the letters a to f."""
    if not re.fullmatch(r"[a-z]:[a-z]", value):
        return value[:30]
    return ascii_lowercase[ascii_lowercase.index(value[0]) : ascii_lowercase.index(value[2]) + 1]


def _points(letters: Iterable[str], color: Color) -> list[int]:
    """What is borne off needs no mention."""
    return [point for letter in letters if (point := _point(letter, color)) != OFF]


def _point(letter: str, color: Color) -> int:
    if len(letter) != 1 or (point := LETTERS[color].find(letter)) < 0:
        raise MatchFileError(f"{letter[:20]!r} is not a point; those are the letters a to z.")
    return point


def _roll(text: str) -> Roll:
    if not re.fullmatch(r"[1-6]{2}", text):
        raise MatchFileError(f"{text[:20]!r} is neither two dice nor a cube action.")
    return Roll(int(text[0]), int(text[1]))


def _number(text: str, name: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text.strip()):
        raise MatchFileError(f"{name} should be a number, not {text[:20]!r}.")
    return int(text)
