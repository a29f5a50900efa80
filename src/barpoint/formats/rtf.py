"""The plain text of a note in RTF, in time that grows only with its length.

The RTF libraries can be kept busy for hours by a crafted font table, and these notes are uploaded.
"""

import re

_TOKEN = re.compile(
    r"(?P<bytes>(?:\\'[0-9a-fA-F]{2})++)"
    r"|\\u(?P<unit>-?[0-9]{1,5}) ?(?:\\'..|[^\\{}])?"
    r"|\\(?P<word>[a-z]++|\*)(?P<number>-?[0-9]{1,9})? ?"
    r"|\\(?P<escaped>.)|(?P<brace>[{}])|(?P<text>[^\\{}\x00-\x1f]++)",
    re.S,
)
_NOT_TEXT = {"*", "fonttbl", "colortbl", "stylesheet", "info", "pict", "object"}
_CHARACTERS = {"par": "\n", "line": "\n", "tab": " ", "endash": "–", "emdash": "—", "bullet": "•"}
_CHARACTERS |= {"lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”"}
# Windows's code page for each of its fonts' character sets.
_PAGES = {0: 1252, 128: 932, 129: 949, 134: 936, 136: 950, 161: 1253, 162: 1254, 177: 1255}
_PAGES |= {178: 1256, 186: 1257, 204: 1251, 238: 1250}


def plain_text(rtf: str) -> str:
    pieces, hidden = [], [False]
    font, page, pages = 0, 1252, dict[int, int]()
    for token in _TOKEN.finditer(rtf):
        word, number = token["word"], int(token["number"] or 0)
        if token["brace"] == "{":
            hidden.append(hidden[-1])
        elif token["brace"] and len(hidden) > 1:
            hidden.pop()
        elif word in _NOT_TEXT:
            hidden[-1] = True
        elif word == "f":
            font = number
        elif word == "fcharset" and number in _PAGES:
            pages[font] = _PAGES[number]
        elif word == "ansicpg" and number in _PAGES.values():
            page = number
        elif not hidden[-1]:
            pieces.append(_text(token, pages.get(font, page)))
    # Characters beyond the first 65,536 come as two units.
    return "".join(pieces).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _text(token: re.Match[str], page: int) -> str:
    if token["bytes"]:
        return bytes.fromhex(token["bytes"].replace("\\'", "")).decode(f"cp{page}", "replace")
    if token["unit"]:
        return chr(int(token["unit"]) & 0xFFFF)
    if token["escaped"]:
        return {"~": " ", "-": ""}.get(token["escaped"], token["escaped"])
    return token["text"] or _CHARACTERS.get(token["word"], "")
