import gettext
import re
from io import BytesIO
from pathlib import Path

import pytest
from babel import Locale

from barpoint import i18n
from barpoint.i18n import LANGUAGES, Message, Plural, best_language, capital
from tools import translations

CATALOGUES = [
    (package, language)
    for package in translations.packages()
    for language in translations.TRANSLATED
]


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    return set(re.findall(r"\{(\w+)", text))


def entries(compiled):
    """What a compiled catalogue translates, without the header that names Babel's version."""
    catalogue = gettext.GNUTranslations(BytesIO(compiled))._catalog
    return {key: text for key, text in catalogue.items() if key}


@pytest.mark.parametrize(("package", "language"), CATALOGUES)
def test_catalogue_is_complete_and_compiled(package, language):
    catalogue = translations.current_catalogue(package, language)
    advice = f"run python tools/translations.py {package}"
    assert translations.untranslated(catalogue) == [], advice
    for message in catalogue:
        if message.id:
            for text in forms(message.string):
                assert placeholders(text) == placeholders(forms(message.id)[-1]), message.id
    path = translations.po_path(package, language).with_suffix(".mo")
    shipped = entries(path.read_bytes()) if path.exists() else {}
    assert shipped == entries(translations.compiled(catalogue)), advice


def test_values_are_rendered_but_never_read_as_templates():
    shots = Plural("{n} shot", "{n} shots", n=1)
    assert Message("{who} left {shots}", who="{n}", shots=shots).render() == "{n} left 1 shot"
    assert Plural("{n} shot", "{n} shots", n=2).render() == "2 shots"


def test_an_unknown_language_is_refused():
    with pytest.raises(ValueError, match=r"choose from en, .*tr"):
        Message("Hello").render("xx")


@pytest.mark.parametrize(
    ("wanted", "language"),
    [
        ("tr_TR.UTF-8", "tr"),
        ("de-DE,tr;q=0.8,en;q=0.5", "tr"),
        ("en-GB,tr;q=0.8", "en"),
        ("C", "en"),
        (None, "en"),
    ],
)
def test_best_language(wanted, language):
    assert best_language(wanted) == language


def test_a_region_gets_its_own_language_if_we_have_it(monkeypatch):
    monkeypatch.setattr(i18n, "LANGUAGES", ("en", "pt", "pt-BR"))
    assert [best_language(wanted) for wanted in ("pt_BR.UTF-8", "pt-PT")] == ["pt-BR", "pt"]


def test_a_capital_i_is_the_languages_own():
    assert [capital("i", "tr"), capital("ı", "tr"), capital("i", "en")] == ["İ", "I", "I"]


@pytest.mark.parametrize("language", ["tr", "pl", "ar", "fr", "ja"])
def test_plural_forms_are_cldrs(language):
    rule = Locale(language).plural_form
    every = ["zero", "one", "two", "few", "many", "other"]
    names = [name for name in every if name in rule.tags or name == "other"]
    written = re.fullmatch(
        r"nplurals=(\d); plural=(.*);", translations.plural_forms(Locale(language))
    )
    assert int(written[1]) == len(names)
    form_of = gettext.c2py(written[2])
    assert [names[form_of(n)] for n in range(120)] == [rule(n) for n in range(120)]


def test_the_pages_and_the_server_have_the_same_languages():
    client = Path(__file__).parents[2] / "client" / "src"
    assert {path.stem for path in client.glob("**/messages/*.json")} == set(LANGUAGES)
