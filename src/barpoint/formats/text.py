"""A file's bytes as text, and users' text made safe to keep."""

from barpoint.formats.limits import MAX_COMMENT, MAX_TEXT, MatchFileError

# A name or two is little to go on, so the choice is kept small. Windows-1254 has Turkish, and all
# of Western Europe's letters but Iceland's.
_CHARSETS = "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1251 cp1254"


def decode(data: bytes, declared: str | None = None) -> str:
    """With every line ending as `\\n`."""
    import chardet  # Most users of this package read no file.

    charsets = [declared] if declared else _CHARSETS.split()
    try:
        charset = chardet.detect(
            data,
            max_bytes=len(data) + 1,
            include_encodings=charsets,
            no_match_encoding=charsets[-1],
        )["encoding"]
    except ValueError:
        raise MatchFileError(f"The file declares an unknown charset, {declared}.") from None
    text = data.decode(charset or charsets[0], "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n").strip("\ufeff\x1a\0")


def tidy(text: str, most: int = MAX_TEXT) -> str:
    """On one line, without control characters."""
    if not (text := text[:most]).isprintable():
        text = "".join(c if c.isprintable() or c in "\u200c\u200d" else " " for c in text)
    return " ".join(text.split())


def tidy_comment(text: str) -> str:
    """A comment keeps its lines, but for the empty ones."""
    lines = (tidy(line, MAX_COMMENT) for line in text[:MAX_COMMENT].splitlines())
    return "\n".join(filter(None, lines))
