"""Whatever is wrong with a file or a position, a Turkish reader is told so in Turkish."""

import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from barpoint.errors import BarpointError
from barpoint.formats import read_id, read_match, write_match
from barpoint.i18n.causes import translate_cause
from tests.analysis.examples import BLUNDERS
from tests.fixtures.evaluator import load_fake
from tests.fixtures.jobs import finished, until, upload
from tools import translations

TURKISH = {"Accept-Language": "tr"}
INPUTS = Path(__file__).parents[1] / "formats" / "inputs"
FILES = [
    write_match(read_match(BLUNDERS), "json").encode(),
    *((INPUTS / name).read_bytes() for name in ("charset.sgf", "javafibs.match", "set-pos.mat")),
]
IDS = [b"XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:1:10", b"4HPwATDgc/ABMA:cAkNAAAAAAAA"]
QUOTED = re.compile(r"""(?<!\w)(['"]).*?\1""")
ENGLISH = re.compile(r"\b(the|an|is|not|of|or|has|Line|Game|Record)\b")


@pytest.fixture
def load_engine():
    return load_fake


def test_every_template_is_found_by_the_sentence_that_it_makes():
    for message in translations.current_catalogue("errors", "tr"):
        if message.id:
            values = "7", "8", "9"
            assert translate_cause(message.id.format(*values), "tr") == message.string.format(
                *values
            )


@pytest.mark.parametrize(
    ("english", "turkish"),
    [
        (
            "Line 7: MI should be a number, not 'a: {b}'.",
            "Satır 7: MI bir sayı olmalı; 'a: {b}' olamaz.",
        ),
        ("Game 1, action 2: Roll the dice first.", "Oyun 1, işlem 2: Önce zarları atın."),
        (
            "The file has more than 2,000 games, which is the limit.",
            "Dosya, 2\u202f000 oyun sınırını aşıyor.",
        ),
        ("Line 7: Nobody has ever said this.", None),
    ],
)
def test_places_and_phrases_are_translated_and_a_players_text_is_not(english, turkish):
    assert translate_cause(english, "tr") == turkish
    assert translate_cause(english, "en") is None


@pytest.mark.parametrize(
    ("read", "samples"), [(read_match, FILES), (lambda b: read_id(b.decode()), IDS)]
)
@given(st.data())
def test_no_damage_leaves_an_english_cause(read, samples, data):
    sample = data.draw(st.sampled_from(samples))
    at = data.draw(st.integers(0, min(len(sample), 300)))
    junk = data.draw(st.sampled_from([b"", b"9", b"z", b":", b"[", b'"', b"-1"]))
    try:
        read(sample[:at] + junk + sample[at + data.draw(st.sampled_from([0, 1, 9, 9999])) :])
    except BarpointError as error:
        assert (turkish := translate_cause(str(error), "tr")), error
        assert not ENGLISH.search(QUOTED.sub("", turkish))


def test_refusals_failed_jobs_and_skipped_moves_come_in_the_language_asked_for(api):
    refusal = api.get("/api/analysis/position?id=nonsense", headers=TURKISH).json()
    assert refusal["message"].startswith("'nonsense' is not a position.")
    assert refusal["translated"].startswith("'nonsense' bir konum değil.")

    api.post("/api/uploads?name=empty.mat", content=b" ")
    (job,) = until(lambda: api.get("/api/uploads", headers=TURKISH).json()["failures"])
    assert job["failure"]["translated"] == "Dosya boş."
    assert api.get(f"/api/jobs/{job['id']}").json()["failure"]["translated"] is None

    second = BLUNDERS[BLUNDERS.index(b" Game 1") :].replace(b"Game 1", b"Game 2")
    finished(api, path := upload(api, BLUNDERS.replace(b"6/3 6/5", b"7/4 7/6") + second))
    game, _ = api.get(path, headers=TURKISH).json()["findings"]["games"]
    assert game["skipped_translated"].startswith("Satır 8: 7/4 7/6, 31 ile oynanamaz")
