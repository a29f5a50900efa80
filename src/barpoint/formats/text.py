"""A file's bytes as text, and users' text made safe to keep."""

from barpoint.formats.limits import MAX_COMMENT, MAX_TEXT

# A name or two is too little to tell one Windows code page from another, so only one is offered.
# Windows-1254 has Turkish and nearly all of Western Europe; ISO 8859-9 is the same letters, and
# takes any bytes at all.
_CHARSETS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1254", "iso8859_9"]


def decode(data: bytes, declared: str | None = None) -> str:
    """With every line ending as `\\n`."""
    import charset_normalizer  # Most users of this package read no file.

    if declared:
        text = data.decode(declared, "replace")
    else:
        # Moves are no language, so no reading is refused for looking unlike one.
        text = str(charset_normalizer.from_bytes(data, cp_isolation=_CHARSETS, threshold=99).best())
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.strip("\ufeff\x1a\0")


def tidy(text: str, most: int = MAX_TEXT) -> str:
    """On one line, without control characters."""
    if not (text := text[:most]).isprintable():
        text = "".join(c if c.isprintable() or c in "\u200c\u200d" else " " for c in text)
    return " ".join(text.split())


def tidy_comment(text: str) -> str:
    """A comment keeps its lines, but for the empty ones."""
    lines = (tidy(line, MAX_COMMENT) for line in text[:MAX_COMMENT].splitlines())
    return "\n".join(filter(None, lines))
