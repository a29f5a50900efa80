import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from barpoint.services.errors import Refusal
from barpoint.services.names import account_name, name_key


@pytest.mark.parametrize(
    "spellings",
    [
        ["Işık", "IŞIK", "ışık", "işik", "İŞİK", "Is\u0327ık"],
        ["İpek", "ipek", "IPEK", "I\u0307pek", "i\u0307pek"],
        ["Ann Lee", " ann  lee ", "Ann\u00a0Lee", "Ａｎｎ Ｌｅｅ", "𝐀𝐧𝐧 Lee"],
        ["Ann", "A\u200bnn", "Ann\u200d", "\u202eAnn", "An\u00adn", "Ann\u3164", "Ann\ufe0f"],
        ["Straße", "STRASSE"],
        ["Οδυσσέας", "ΟΔΥΣΣΈΑΣ"],
    ],
)
def test_these_are_one_name(spellings):
    assert len(set(map(name_key, spellings))) == 1


def test_these_are_not():
    names = ["Can", "Çan", "Gül", "Gul", "Ann Lee", "AnnLee", "Ann.", "Ann", "Żak", "Zak"]
    assert len(set(map(name_key, names))) == len(names)


@given(st.text(st.characters(max_codepoint=0x24FF, exclude_categories=["Mn"]), max_size=8))
def test_neither_case_nor_form_makes_another_name(name):
    forms = [unicodedata.normalize(form, name) for form in ("NFC", "NFD", "NFKC", "NFKD")]
    assert {name_key(each) for each in [*forms, name.upper(), name.lower()]} == {name_key(name)}


@pytest.mark.parametrize("name", ["<b>x</b>", "=1+1", "O'Neil", "علی\u200cرضا", "山田 Taro"])
def test_a_name_is_kept_as_typed(name):
    assert account_name(name) == name


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        (" ", "a letter or a digit"),
        ("...", "a letter or a digit"),
        ("x" * 31, "30 characters"),
        ("Ann\u200b", "U\\+200B"),
        ("A\x00", "U\\+0000"),
        ("\u3164", "U\\+3164"),
        ("\u0410nn", "mix Latin"),
    ],
)
def test_a_bad_name_is_told_why(name, cause):
    with pytest.raises(Refusal, match=cause):
        account_name(name)
