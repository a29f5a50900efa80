"""Finding the position in whatever a player pastes: a diagram and analysis in any language."""

from urllib.parse import unquote

from barpoint.formats.limits import MAX_PASTED_CHARACTERS
from barpoint.formats.positions import fibs, gnu, ogid, snowie, xgid
from barpoint.rules import Game, SetupError

_READERS = {
    xgid.XGID: xgid.read_xgid,
    ogid.OGID: ogid.read_ogid,
    fibs.BOARD: fibs.read_fibs_board,
    snowie.LINE: snowie.read_snowie_line,
}
# Web pages put these into long words, so that they can wrap.
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u2060\xad"))


def read_id(text: str) -> Game:
    """Read the first XGID, GNU ID, OGID, FIBS board or Snowie line in the text."""
    if len(text) > MAX_PASTED_CHARACTERS:
        raise SetupError(f"A pasted position is at most {MAX_PASTED_CHARACTERS:,} characters.")
    text = " ".join(unquote(text).translate(_INVISIBLE).split())
    gnu_id = next((match for pattern in gnu.GNU_IDS if (match := pattern.search(text))), None)
    found = list(filter(None, [*(pattern.search(text) for pattern in _READERS), gnu_id]))
    if not found and (half := gnu.HALF_A_GNU_ID.search(text)):
        raise SetupError(
            f"The Position ID {half['position']} has no whole Match ID (12 characters) with it. "
            "Give both, or the Position ID alone for unlimited play before the roll."
        )
    if not found:
        raise SetupError(
            f"{text[:60]!r} is not a position. Give an XGID, a GNU Position ID (14 characters) "
            "with its Match ID (12), an OGID, a FIBS board or a Snowie line."
        )
    first = min(found, key=lambda match: match.start())
    if first is not gnu_id:
        return _READERS[first.re](first)
    game = gnu.read_gnu_id(first)
    # BGBlitz follows the GNU IDs with an XGID, which knows more. A note may quote another position.
    if later := xgid.WHOLE_XGID.search(text):
        fuller = xgid.read_xgid(later)
        if game.position in (fuller.position, fuller.position.flipped()):
            return fuller
    return game
