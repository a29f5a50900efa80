"""Bring the Python catalogues up to date: `python tools/translations.py [PACKAGE...]`.

Adds each package's new messages to its .po file, drops unused ones, and compiles the .mo file.
Each folder in `src/barpoint/i18n/locale/` is a language, so an empty one starts a new language.
"""

import re
import sys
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

SOURCE = LOCALE_FOLDER.parent.parent
TRANSLATED = [language for language in LANGUAGES if language != SOURCE_LANGUAGE]
KEYWORDS = {"Message": (1,), "Plural": (1, 2)}
# A fixed date keeps the compiled files the same from run to run.
DATE = datetime(2026, 1, 1, tzinfo=UTC)

MessageId = str | tuple[str, str]


def packages() -> list[str]:
    return sorted(path.parent.name for path in SOURCE.glob("*/__init__.py"))


def extract(package: str) -> list[tuple[MessageId, str | None]]:
    """The package's messages in source order, each with its context."""
    found: list[tuple[MessageId, str | None]] = [
        (message, None)
        for path in sorted((SOURCE / package).rglob("*.py"))
        for _, message, _, _ in extract_from_file("python", path, KEYWORDS)
    ]
    if package == "course":
        found += [(text.en, text.file) for text in load_course().texts]
    return list(dict.fromkeys(found))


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
