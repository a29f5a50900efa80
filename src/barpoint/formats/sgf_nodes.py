"""SGF's syntax: the nodes of each game, following the first branch where there are variations."""

import codecs
import contextlib
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from barpoint.formats.limits import MAX_COMMENT, MAX_ENTRIES, MatchFileError, check_count

_TEXT = r"(?:[^\\\]]++|\\.)*+"
_VALUES = re.compile(rf"\[({_TEXT})\]", re.S)
# It matches anywhere: with neither a mark nor a property, it has only passed the white space.
_TOKEN = re.compile(rf"\s*+(?:([();])|([A-Za-z]++)((?:\s*+\[{_TEXT}\])++))?", re.S)
ROOT = re.compile(r"\(\s{0,99};[^;]{0,500}?GM\[")
_CHARSET = re.compile(
    rf"[^(]*+\(\s*+;(?:\s*+[A-Za-z]*+\[{_TEXT}\])*?\s*+CA\[([\w .:-]{{1,30}})\]".encode(), re.S
)
_ROOT_BYTES = 100_000
_MAX_TOKENS = 40 * MAX_ENTRIES
_MAX_MARKS = 2 * MAX_ENTRIES
_MAX_FAULTS = 20
_MAX_VALUES = 100


@dataclass(slots=True)
class Node:
    where: str
    is_root: bool
    properties: dict[str, str] = field(default_factory=dict)
    """Each with its values as written. Most are analysis, and are never taken apart."""
    fault: str | None = None

    def values(self, name: str) -> list[str]:
        found = _VALUES.finditer(self.properties.get(name, ""))
        return [_unescaped(value[1]) for value, _ in zip(found, range(_MAX_VALUES), strict=False)]

    def value(self, name: str) -> str:
        found = _VALUES.search(self.properties.get(name, ""))
        return _unescaped(found[1]) if found else ""


def declared_charset(data: bytes) -> str | None:
    """The codec for the `CA` of the first game, unless an editor has marked the file as UTF-8."""
    if data.startswith(codecs.BOM_UTF8) or not (declared := _CHARSET.match(data, 0, _ROOT_BYTES)):
        return None
    name = declared[1].decode().strip()
    with contextlib.suppress(LookupError, ValueError):
        # Some of Python's codecs, such as hex and punycode, are not charsets.
        if b"(;GM[6]".decode(name) == "(;GM[6]" and codecs.lookup(name).name != "idna":
            return name
    raise MatchFileError(f"The file declares an unknown charset, {name}.")


def main_line(text: str) -> Iterator[Node]:
    """Broken syntax gives a node with a `fault`, and the reading goes on at the next game."""
    check_count(sum(map(text.count, "[;(")), _MAX_TOKENS, "properties")
    node: Node | None = None
    depth = counted = marks = faults = 0
    position, line, on_main_line, is_root = text.find("("), 1, False, False
    while token := _TOKEN.match(text, position):
        (mark, name, values), end = token.groups(), token.end()
        if name and node:
            node.properties[name], position = values, end
            continue
        if node and on_main_line:
            yield node
        check_count(marks := marks + 1, _MAX_MARKS, "nodes and brackets")
        node = None
        line, counted = line + text.count("\n", counted, end), end
        if mark == "(":
            if not depth:
                on_main_line = is_root = True
            depth += 1
        elif mark == ")" and depth:
            depth, on_main_line = depth - 1, False
        elif mark == ";" and depth:
            node, is_root = Node(f"Line {line}", is_root), False
        else:
            # Free text may stand between the games, and after them.
            if depth:
                # Each may have cost a search to the end of the file.
                check_count(faults := faults + 1, _MAX_FAULTS, "games with broken syntax")
                junk = text[end : end + 20]
                cause = (
                    f"{junk!r} is not SGF." if junk else "The file ends in the middle of a game."
                )
                yield Node(f"Line {line}", False, fault=cause)
            if not (following := ROOT.search(text, end)):
                return
            depth, end = 0, following.start()
        position = end


def _unescaped(value: str) -> str:
    value = value[: 2 * MAX_COMMENT]
    return re.sub(r"\\\n|\\(.)", r"\1", value, flags=re.S) if "\\" in value else value
