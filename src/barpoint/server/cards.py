"""Positions to take elsewhere: as a picture, and as a text file of notes for Anki."""

import csv
import html
import io
from collections.abc import Iterable

from barpoint.i18n import Message
from barpoint.rules import Color, Crawford, Game, picture
from barpoint.services.collections import Shown

# The headers of Anki's text import, from its version 2.1.54 on. It skips any other line with a #.
_DECK_HEADERS = (
    "#separator:Tab\n#html:true\n#notetype:Basic\n#tags column:3\n#deck column:4\n"
    "# barpoint deck, version 1\n"
)
_COLORS = {Color.WHITE: Message("White"), Color.BLACK: Message("Black")}
_CUBE_CHOICES = {
    "no_double": Message("No double"),
    "double": Message("Double"),
    "take": Message("Take"),
    "pass": Message("Pass"),
    "beaver": Message("Beaver"),
    "raccoon": Message("Raccoon"),
    "": Message("No legal play"),
}
_TOO_GOOD = Message("Too good to double")


def diagram(game: Game, language: str) -> str:
    """SVG, seen by whoever must decide."""
    near = game.actor or game.turn
    position = game.position_for(near)
    board = picture.checkers(
        position.mover, position.opponent, near, Message("off").render(language)
    )
    if game.length != 1 and game.crawford is not Crawford.DURING:
        board += picture.cube(game.cube.value, game.cube.owner, near)
    if game.dice:
        board += picture.dice(game.dice.high, game.dice.low, near)
    above, below = (
        " · ".join(part.render(language) for part in (_standing(game, color), more))
        for color, more in ((near.opponent, _stakes(game)), (near, _question(game)))
    )
    return picture.framed(board, html.escape(above), html.escape(below))


def deck(name: str, positions: Iterable[Shown], language: str) -> str:
    """The front holds the XGID, by which Anki knows a note that it has imported before."""
    file = io.StringIO()
    file.write(_DECK_HEADERS)
    rows = csv.writer(file, delimiter="\t", lineterminator="\n", quoting=csv.QUOTE_ALL)
    for kept, game, _ in positions:
        back = []
        if kept.best is not None:
            best = _TOO_GOOD if kept.too_good else _CUBE_CHOICES.get(kept.best, kept.best)
            back.append(Message("Best: {choice}", choice=best))
        if kept.made is not None and kept.made != kept.best:
            made = _CUBE_CHOICES.get(kept.made, kept.made)
            back.append(Message("Played: {choice}, losing {loss:.3f}", choice=made, loss=kept.loss))
        lines = [line.render(language) for line in back] + kept.note.splitlines()
        front = f"{diagram(game, language)}<br><small>{kept.xgid}</small>"
        rows.writerow([front, "<br>".join(map(_as_text, lines)), kept.tags, name])
    return file.getvalue()


def _as_text(words: str) -> str:
    """Anki reads square brackets as sound, speech or LaTeX."""
    return html.escape(words).replace("[", "&#91;")


def _standing(game: Game, color: Color) -> Message:
    pips, score = game.position_for(color).pips[0], game.score[color]
    return Message(
        "{color}: score {score}, {pips} pips", color=_COLORS[color], score=score, pips=pips
    )


def _stakes(game: Game) -> Message:
    if game.length is None:
        return Message("unlimited, Jacoby") if game.rules.jacoby else Message("unlimited")
    if game.crawford is Crawford.DURING:
        return Message("match to {length}, Crawford", length=game.length)
    return Message("match to {length}", length=game.length)


def _question(game: Game) -> Message:
    if game.dice:
        return Message("to play {high}-{low}", high=game.dice.high, low=game.dice.low)
    if game.cube_offers:
        return Message("take or pass at {cube}?", cube=2 * game.cube.value)
    return Message("double or roll?") if game.may_double else Message("on roll")
