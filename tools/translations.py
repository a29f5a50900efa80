"""Bring the Python catalogues up to date: `python tools/translations.py [PACKAGE...]`.

Adds each package's new messages to its .po file, drops unused ones, and compiles the .mo file.
Each folder in `src/barpoint/i18n/locale/` is a language, so an empty one starts a new language.
"""

import ast
import functools
import re
import sys
from collections.abc import Iterator
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path

from babel import Locale
from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from babel.plural import to_gettext

from barpoint.course import load_course
from barpoint.i18n import LANGUAGES, LOCALE_FOLDER, SOURCE_LANGUAGE
from barpoint.i18n.causes import DOMAIN

SOURCE = LOCALE_FOLDER.parent.parent
TRANSLATED = [language for language in LANGUAGES if language != SOURCE_LANGUAGE]
KEYWORDS = {"Message": (1,), "Plural": (1, 2)}
# A fixed date keeps the compiled files the same from run to run.
DATE = datetime(2026, 1, 1, tzinfo=UTC)
# In these, every sentence is the cause of an error. Elsewhere, those that follow these codes are.
CAUSE_PACKAGES = ("formats", "rules", "competition")
CAUSE_CODES = ("malformed", "too_large", "bad_name", "weak_password")
# What is put into the sentences, beside the things that `check_count` counts.
CAUSE_PHRASES = (
    *("Line {0}", "Record {0}", "Game {0}", "Game {0}, action {1}"),
    *("a whole number", "text", "true or false", "a list", "an object"),
    *("cube", "match length", "rules field", "score", "cube limit"),
    *("The player on roll", "The opponent", "first", "second", "the board", "the next score"),
)
# A place before a sentence is translated by itself.
CAUSE_PLACE = re.compile(r"^(\w+ )?(\d+|\{\}): ")

MessageId = str | tuple[str, str]


def packages() -> list[str]:
    """And `errors`, which holds the causes of bad input from all of them."""
    return sorted([DOMAIN, *(path.parent.name for path in SOURCE.glob("*/__init__.py"))])


@functools.cache
def extract(package: str) -> list[tuple[MessageId, str | None]]:
    """The package's messages in source order, each with its context."""
    found: list[tuple[MessageId, str | None]] = [
        (message, None)
        for path in sorted((SOURCE / package).rglob("*.py"))
        for _, message, _, _ in extract_from_file("python", path, KEYWORDS)
    ]
    if package == DOMAIN:
        found += [(cause, DOMAIN) for cause in causes()]
    if package == "course":
        found += [(text.en, text.file) for text in load_course().texts]
    return list(dict.fromkeys(found))


def causes() -> Iterator[str]:
    """What can be wrong with a player's input, as templates whose values are numbered."""
    yield from CAUSE_PHRASES
    for path in sorted(SOURCE.rglob("*.py")):
        tree = ast.parse(path.read_text("utf-8"))
        if path.relative_to(SOURCE).parts[0] in CAUSE_PACKAGES:
            yield from _sentences(tree)
        for call in ast.walk(tree):
            match call:
                case ast.Call(func=ast.Name("check_count"), args=[*_, ast.Constant(str(things))]):
                    yield things
                case ast.Call(args=[ast.Constant(code), message]) if code in CAUSE_CODES:
                    yield from _sentences(message)


def _sentences(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.Expr(value=ast.Constant()):  # a docstring
            return
        case ast.Constant(value=str(text)):
            pass
        case ast.JoinedStr(values=parts):
            text = "".join(str(p.value) if isinstance(p, ast.Constant) else "{}" for p in parts)
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _sentences(child)
            return
    if re.search(r"\S .*\.$", text):
        first, *others = CAUSE_PLACE.sub("", text).split("{}")
        yield first + "".join(f"{{{number}}}{words}" for number, words in enumerate(others))


def po_path(package: str, language: str) -> Path:
    return LOCALE_FOLDER / language / "LC_MESSAGES" / f"{package}.po"


def plural_forms(locale: Locale) -> str:
    """CLDR's rule, as gettext writes it. Our counts have no exponent, which gettext lacks."""
    return re.sub(r"\b[ce]\b", "0", to_gettext(locale.plural_form))


def current_catalogue(package: str, language: str) -> Catalog:
    """The messages now in the source, with whatever translations the .po file has for them."""
    path = po_path(package, language)
    known = read_po(BytesIO(path.read_bytes())) if path.exists() else Catalog()
    locale = Locale.parse(language, sep="-")
    catalogue = Catalog(
        locale=locale,
        header_comment="# Model-translated.",
        project="barpoint",
        version="",
        msgid_bugs_address="",
        last_translator="a language model",
        language_team=language,
        creation_date=DATE,
        revision_date=DATE,
        fuzzy=False,
    )
    catalogue.mime_headers = [("Plural-Forms", plural_forms(locale))]
    for message, context in extract(package):
        old = known.get(message, context)
        # Babel guesses printf formats from a percent sign; ours are all `str.format`.
        catalogue.add(message, old.string if old else None, context=context).flags.clear()
    return catalogue


def compiled(catalogue: Catalog) -> bytes:
    buffer = BytesIO()
    write_mo(buffer, catalogue)
    return buffer.getvalue()


def untranslated(catalogue: Catalog) -> list[MessageId]:
    return [
        message.id
        for message in catalogue
        if not message.string or (message.pluralizable and not all(message.string))
    ]


def update(package: str, language: str) -> None:
    catalogue = current_catalogue(package, language)
    path = po_path(package, language)
    if not len(catalogue):
        path.unlink(missing_ok=True)
        path.with_suffix(".mo").unlink(missing_ok=True)
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        write_po(file, catalogue, width=100)
    path.with_suffix(".mo").write_bytes(compiled(catalogue))
    print(f"{path}: {len(catalogue)} messages, {len(untranslated(catalogue))} to translate")


if __name__ == "__main__":
    for name in sys.argv[1:] or packages():
        if name not in packages():
            sys.exit(f"No package {name!r}: choose from {', '.join(packages())}.")
        for code in TRANSLATED:
            update(name, code)
