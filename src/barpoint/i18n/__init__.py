"""Messages that are written in English and translated when the reader's language is known."""

import gettext
from functools import cache
from pathlib import Path

__all__ = ["LANGUAGES", "Message", "Plural", "best_language"]

SOURCE_LANGUAGE = "en"
LOCALE_FOLDER = Path(__file__).with_name("locale")
LANGUAGES = (SOURCE_LANGUAGE, *sorted(found.name for found in LOCALE_FOLDER.glob("*/")))
"""The one that messages are written in, and then one for each folder in `locale/`."""

# The only languages for which Unicode gives a first letter a capital of their own.
_KEEP_THE_DOT = ("az", "tr")


class Message:
    """An English `str.format` template and its values, which may be messages themselves."""

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values

    def render(self, language: str = SOURCE_LANGUAGE) -> str:
        values = {
            name: value.render(language) if isinstance(value, Message) else value
            for name, value in self.values.items()
        }
        return self._translate(_catalogue(language)).format_map(values)

    def _translate(self, catalogue: gettext.NullTranslations) -> str:
        return catalogue.gettext(self.template)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.render()!r}>"


class Plural(Message):
    """A message whose wording depends on the number `n`."""

    def __init__(self, singular: str, plural: str, /, n: int, **values: object) -> None:
        super().__init__(singular, n=n, **values)
        self._plural = plural
        self._count = n

    def _translate(self, catalogue: gettext.NullTranslations) -> str:
        return catalogue.ngettext(self.template, self._plural, self._count)


def best_language(wanted: str | None) -> str:
    """The first language we have in a code such as `tr_TR.UTF-8` or an Accept-Language header."""
    known = {language.lower(): language for language in LANGUAGES}
    for choice in (wanted or "").lower().split(","):
        tag = choice.split(";")[0].split(".")[0].replace("_", "-").strip()
        if found := known.get(tag) or known.get(tag.split("-")[0]):
            return found
    return SOURCE_LANGUAGE


def translate(text: str, language: str, context: str) -> str:
    """Words that are no template, such as a lesson's."""
    return _catalogue(language).pgettext(context, text)


def capital(letter: str, language: str) -> str:
    return "İ" if letter == "i" and language.split("-")[0] in _KEEP_THE_DOT else letter.upper()


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    """Every package's catalogue for a language, chained."""
    if language not in LANGUAGES:
        raise ValueError(f"No language {language!r}: choose from {', '.join(LANGUAGES)}.")
    chain = gettext.NullTranslations()
    for path in sorted((LOCALE_FOLDER / language / "LC_MESSAGES").glob("*.mo")):
        with path.open("rb") as file:
            chain.add_fallback(gettext.GNUTranslations(file))
    return chain
