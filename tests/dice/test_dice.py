import collections
import itertools
import re
from pathlib import Path

import pytest

from barpoint import Open, Roll
from barpoint.dice import DiceError, Proof, WrongRollError, digest, throw

SEED, WHITE, BLACK = "0123456789abcdef" * 4, "aa" * 32, "bb" * 32
PROOF = Proof(digest(SEED), (WHITE, BLACK), SEED)
THROWS = [Open(5, 3), Roll(1, 3), Roll(6, 3)]


def test_the_vectors_in_the_docs():
    page = (Path(__file__).parents[2] / "docs" / "dice.md").read_text("utf-8")
    rows = re.findall(r"\| (both|White's) \| (\d+) \| `[0-9a-f ]+` \| (\d)-(\d) \|", page)
    assert len(rows) == 6
    for shares, number, first, second in rows:
        entropy = [WHITE, BLACK] if shares == "both" else [WHITE]
        assert throw(SEED, entropy, int(number)) == (int(first), int(second))
    assert digest(SEED) in page


def test_a_digest_without_two_usable_bytes_is_followed_by_the_next(monkeypatch):
    blocks = {0: b"\xff" * 31 + b"\x02", 1: b"\xfc\xfb" + bytes(30)}
    monkeypatch.setattr("hmac.digest", lambda key, message, name: blocks[message[-1]])
    assert throw(SEED, [], 0) == (3, 6)


def chi_square(counts, cells):
    expected = counts.total() / cells
    assert len(counts) == cells
    return sum((count - expected) ** 2 / expected for count in counts.values())


def test_a_million_rolls_are_even_and_independent():
    throws = [throw(SEED, [WHITE, BLACK], number) for number in range(1_000_000)]
    # The bounds are the 0.1% tails. Taking every byte modulo 6 would score about 275 on the first.
    assert 14.7 < chi_square(collections.Counter(throws), 36) < 66.6
    pairs = collections.Counter(zip(throws[::2], throws[1::2], strict=True))
    assert 1143 < chi_square(pairs, 36 * 36) < 1458


def test_each_ingredient_changes_the_dice():
    def sequence(seed, *entropy):
        return [throw(seed, entropy, number) for number in range(20)]

    variants = [
        (SEED, WHITE, BLACK),
        (SEED, BLACK, WHITE),
        (SEED, WHITE, WHITE),
        (WHITE, WHITE, BLACK),
    ]
    for one, other in itertools.combinations(variants, 2):
        assert sequence(*one) != sequence(*other)


def test_a_proof_names_the_first_wrong_roll():
    assert PROOF.check(THROWS) == 3
    with pytest.raises(WrongRollError, match="roll 2 is recorded as 1-3, but the seed gives 3-1"):
        PROOF.check([Open(5, 3), Open(1, 3), Roll(6, 6)])


def test_a_proof_needs_the_seed_that_was_committed_to():
    with pytest.raises(DiceError, match="still secret"):
        Proof(PROOF.commitment, PROOF.entropy, None).check(THROWS)
    with pytest.raises(DiceError, match="not the one"):
        Proof(digest(WHITE), PROOF.entropy, SEED).check(THROWS)


@pytest.mark.parametrize(
    "change",
    [{"version": 2}, {"seed": "12"}, {"entropy": "aa"}, {"entropy": [1]}, {"commitment": None}],
)
def test_an_unreadable_proof_names_its_field(change):
    assert Proof.from_json(PROOF.to_json()) == PROOF
    with pytest.raises(DiceError, match=next(iter(change))):
        Proof.from_json(PROOF.to_json() | change)
