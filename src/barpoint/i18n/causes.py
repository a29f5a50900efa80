"""The cause of an error, in the reader's language.

Errors are raised, stored and logged as finished English sentences. So `errors.po` holds the
templates that made them, and a sentence is translated by the template that it fits.
"""

import gettext
import re
from functools import cache

from barpoint.i18n import LOCALE_FOLDER

DOMAIN = "errors"
_LONGEST = 1000
_THOUSANDS = re.compile(r"\d{1,3}(,\d{3})+")


def translate_cause(text: str, language: str) -> str | None:
    """None for the source language, and for a sentence that the catalogue does not know."""
    if len(text) > _LONGEST:
        return None
    place, _, cause = text.partition(": ")
    if cause and (where := _by_template(place, language)):
        why = translate_cause(cause, language)
        return why and f"{where}: {why}"
    return _by_template(text, language)


def _by_template(text: str, language: str) -> str | None:
    for pattern, translation in _templates(language):
        if found := pattern.fullmatch(text):
            return translation.format(*(_value(value, language) for value in found.groups()))
    return None


def _value(text: str, language: str) -> str:
    if _THOUSANDS.fullmatch(text):
        return text.replace(",", "\N{NARROW NO-BREAK SPACE}")  # to many, a comma is a decimal point
    return _by_template(text, language) or text


@cache
def _templates(language: str) -> list[tuple[re.Pattern[str], str]]:
    """The longest first, since a short one may fit a longer one's sentences too."""
    path = LOCALE_FOLDER / language / "LC_MESSAGES" / f"{DOMAIN}.mo"
    if not path.exists():
        return []
    with path.open("rb") as file:
        entries: dict[str, str] = vars(gettext.GNUTranslations(file))["_catalog"]
    # Each key is a context, a separator and the English.
    templates = {key.partition("\x04")[2]: text for key, text in entries.items() if key}
    return [(_pattern(each), templates[each]) for each in sorted(templates, key=len, reverse=True)]


def _pattern(template: str) -> re.Pattern[str]:
    # What is no sentence is a place, such as "Line {0}", whose values are numbers.
    value = "(.*?)" if template.endswith(".") else r"(\d+)"
    return re.compile(value.join(map(re.escape, re.split(r"\{\d\}", template))), re.DOTALL)
