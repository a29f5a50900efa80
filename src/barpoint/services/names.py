"""What an account may be called, and when two names are the same."""

import re
import unicodedata

from barpoint.services.errors import Refusal

LONGEST_NAME = 30

# They draw nothing, although Unicode files them as letters, marks or symbols.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U0001d159\U000e0100-\U000e01ef]"
)
# Persian and the scripts of India spell with these.
_JOINERS = "\u200c\u200d"
_ALPHABETS_THAT_LOOK_ALIKE = {"LATIN", "GREEK", "CYRILLIC"}


def name_key(name: str) -> str:
    """The same whatever the case, the Unicode form, the spacing and the invisible characters.

    I, İ, ı and i are one letter: which of them are a pair depends on the writer's language.
    """
    visible = "".join(c for c in name if c.isspace() or not _is_invisible(c))
    folded = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", visible).casefold())
    dotless = re.sub("(?<=i)([\u0316-\u0333]*)\u0307+", r"\1", folded.replace("ı", "i"))
    return " ".join(unicodedata.normalize("NFC", dotless).split())


def account_name(typed: str) -> str:
    """The name as it is kept and shown. Refuses one that could not be read, or would mislead."""
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if len(name) > LONGEST_NAME:
        raise Refusal("bad_name", f"A name has {LONGEST_NAME} characters at most.")
    if hidden := [c for c in name if _is_invisible(c) and c not in _JOINERS]:
        code = f"U+{ord(hidden[0]):04X}"
        raise Refusal("bad_name", f"A name cannot hold invisible characters, such as {code}.")
    letters = [c for c in name_key(name) if c.isalnum()]
    if not letters:
        raise Refusal("bad_name", "A name needs a letter or a digit.")
    alphabets = {unicodedata.name(c, "").partition(" ")[0] for c in letters}
    if len(alphabets & _ALPHABETS_THAT_LOOK_ALIKE) > 1:
        raise Refusal("bad_name", "A name cannot mix Latin, Greek and Cyrillic letters.")
    return name


def _is_invisible(character: str) -> bool:
    return unicodedata.category(character).startswith("C") or bool(_BLANK.match(character))
