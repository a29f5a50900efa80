"""The pages get the same answers as the library."""

import pytest

from tests.fixtures.evaluator import load_fake
from tests.fixtures.jobs import until
from tests.formats.examples import EXPECTED, INPUTS, SGF


@pytest.fixture
def load_engine():
    return load_fake


def test_each_position_can_be_pasted(api):
    expected = {name: answer["xgid"] for name, answer in EXPECTED.items() if "xgid" in answer}
    texts = {name: (INPUTS / name).read_text("utf-8") for name in expected}
    replies = {
        name: api.get("/api/analysis/position", params={"id": texts[name]}) for name in texts
    }
    assert {name: reply.json()["xgid"] for name, reply in replies.items()} == expected


def test_a_large_file_arrives_whole_and_an_empty_one_is_named(api):
    padded = SGF.replace(";W[double]", f"XX[{'analysis ' * 400_000}];W[double]").encode()
    assert api.post("/api/reviews", content=padded).json()["id"]
    assert api.post("/api/reviews", content=b"").json()["message"] == "The file is empty."


def test_each_match_can_be_reviewed(api):
    for name, answer in EXPECTED.items():
        if "games" in answer:
            review = api.post("/api/reviews", content=(INPUTS / name).read_bytes()).json()["id"]
            path = f"/api/reviews/{review}"
            findings = until(lambda path=path: api.get(path).json()["findings"])
            games = [[int(g["winner"] == "black"), g["points"]] for g in findings["games"]]
            assert (findings["length"], games) == (answer["length"], answer["games"]), name
            # Files of the same moves would share one review.
            api.delete(path)
