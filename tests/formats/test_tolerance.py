"""A file stays readable when barpoint gains a rule or a field."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import barpoint
from barpoint import Rules
from barpoint.formats import MatchFileError, read_match

RELEASES = Path(__file__).parents[1] / "releases"
EXPORT = RELEASES / "94ebfa4/match.json"

READ_ALL = """
import pathlib, sqlite3, sys
from barpoint.formats import read_match
for release in pathlib.Path(sys.argv[1]).glob("*/match.json"):
    database = sqlite3.connect(f"{release.with_name('database.sqlite3').as_uri()}?immutable=1", uri=True)
    for (text,) in [(release.read_text("utf-8"),), *database.execute("SELECT record FROM reviews")]:
        print(read_match(text.encode()).rules.holland)
"""  # noqa: E501


def changed(change):
    document = json.loads(EXPORT.read_bytes())
    change(document)
    return read_match(json.dumps(document).encode())


def test_old_exports_and_reviews_open_after_rules_gains_a_field(tmp_path):
    copy = shutil.copytree(
        Path(barpoint.__file__).parent,
        tmp_path / "barpoint",
        ignore=shutil.ignore_patterns("static", "*.npz"),
    )
    options = copy / "rules/options.py"
    cube = "    cube: bool = True\n"
    options.write_text(options.read_text().replace(cube, f"{cube}    holland: int = 7\n"))
    command = [sys.executable, "-c", READ_ALL, RELEASES]
    rules = subprocess.check_output(command, cwd=tmp_path, text=True).split()
    assert len(rules) >= 4 and set(rules) == {"7"}


def test_what_is_missing_takes_its_default():
    def strip(document):
        for key in "rules", "info", "help_used", "conceded_by", "dice_proof", "score", "winner":
            del document[key]
        for key in "crawford", "start", "stake", "oddities", "end", "winner", "points":
            del document["games"][0][key]

    record = changed(strip)
    assert (record.rules, record.games) == (Rules(), read_match(EXPORT).games)


def test_an_unknown_field_is_passed_over_unless_it_is_a_rule_in_force():
    def add(document):
        document["club"] = document["info"]["table"] = document["games"][0]["clock"] = "7"
        document["rules"]["holland"] = False

    assert changed(add) == read_match(EXPORT)
    with pytest.raises(MatchFileError, match="the rule 'holland'; upgrade"):
        changed(lambda document: document["rules"].update(holland=True))


def test_a_field_of_the_wrong_type_is_still_refused():
    with pytest.raises(MatchFileError, match='"jacoby" should be true or false'):
        changed(lambda document: document["rules"].update(jacoby="no"))
