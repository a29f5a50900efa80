"""Faults of wording that were found in the Turkish, held against all of it."""

import json
import re
from pathlib import Path

import pytest

from barpoint.i18n import LOCALE_FOLDER
from tests.i18n.test_catalogues import entries

CLIENT = Path(__file__).parents[2] / "client" / "src"


@pytest.fixture(scope="module")
def texts():
    pages = [json.loads(path.read_bytes()) for path in CLIENT.glob("**/messages/tr.json")]
    server = [entries(path.read_bytes()) for path in (LOCALE_FOLDER / "tr").rglob("*.mo")]
    assert pages
    assert server
    return [text for catalogue in pages + server for text in catalogue.values()]


@pytest.mark.parametrize(
    "fault",
    [
        pytest.param(r"\bhoca", id="the coach is koç"),
        pytest.param(r"\bceva[bp]", id="an answer is yanıt"),
        pytest.param(r"\bpozisyon", id="a position is konum"),
        pytest.param(r"\bzar çift", id="çift is a double, not an exchange of rolls"),
        pytest.param(r"olasılıkla$", id="a chance needs its verb"),
        pytest.param(r"(olasılıkla|sık) \S*mars\S* olur$", id="a player is gammoned, not a play"),
    ],
)
def test_no_text_has(texts, fault):
    assert [text for text in texts if re.search(fault, text, re.IGNORECASE)] == []
