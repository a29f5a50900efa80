"""What each release offered is still offered, and what it stored still opens.

A release is a folder here, which record.py describes. Its files never change.
"""

import json
import shutil
from dataclasses import astuple
from pathlib import Path

import pytest

from barpoint.engine import Engine, Limit
from barpoint.formats import read_id, read_match, write_match
from tests.fixtures.accounts import sign_up
from tests.fixtures.seats import Page
from tests.releases import surface

RELEASES = sorted(file.parent for file in Path(__file__).parent.glob("*/replies.json"))
# What may rightly change: the time of day, the lessons' wording and order, and the engine.
FREE = {"due", "next_due", "chapters", "kinds", "network", "outdated", "engine"}

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def load(release, name):
    return json.loads((release / name).read_text("utf-8"))


def losses(old, new, path=""):
    """Where `new` lacks something that `old` held. It may hold more."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old.keys() - FREE:
            yield from losses(old[key], new.get(key, "missing"), f"{path} {key}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from losses(*pair, f"{path} {index}")
    elif old != new:
        yield f"{path}: was {old!r:.60}, is {new!r:.60}"


def fields(value, path=""):
    """Each field that holds a value, with its type."""
    if isinstance(value, dict):
        return {field for key, item in value.items() for field in fields(item, f"{path}.{key}")}
    if isinstance(value, list):
        return {field for item in value for field in fields(item, f"{path}[]")}
    return set() if value is None else {f"{path}: {type(value).__name__}"}


class TestItsDatabase:
    @pytest.fixture(params=["sqlite", "postgresql"])
    def database_url(self, request, release, tmp_path):
        if request.param == "postgresql":
            return request.getfixturevalue("postgresql").new_database(release / "postgresql.sql")
        return f"sqlite:///{shutil.copyfile(release / 'database.sqlite3', tmp_path / 'old.db')}"

    @pytest.mark.parametrize("signs_up", [False, True], ids=["guest", "account"])
    def test_gives_the_same_replies_and_plays_on(self, release, database_url, api, signs_up):
        stored = load(release, "replies.json")
        api.cookies = {"barpoint": stored["cookie"]}
        if signs_up:
            api.cookies = {"barpoint": sign_up(api, "Cem").cookies["barpoint"]}
        replies = {path: api.get(path).json() for path in stored["replies"]}
        assert list(losses(stored["replies"], replies)) == []

        with Page(api, stored["unfinished"]) as page:
            before = page.view["seq"]
            assert page.move_on() and page.move_on()
            assert page.view["seq"] >= before + 2


def test_its_names_flags_and_routes_remain(release, api):
    routes = surface.routes(api.get("/api/openapi.json").json())
    offered = {*surface.library(), *surface.flags(), *routes}
    assert sorted(set(load(release, "surface.json")) - offered) == []


def test_its_exported_match_opens_whole_and_verifies(release, barpoint):
    written = json.loads(write_match(read_match(release / "match.json"), "json"))
    assert list(losses(load(release, "match.json"), written)) == []
    assert "The dice are as committed" in barpoint("verify", release / "match.json").stdout


def test_its_analysis_keeps_its_fields(release, barpoint):
    old = load(release, "analysis.json")
    options = ["--json", "--plies=0", "--threads=1", f"--network={release / 'network.npz'}"]
    new = json.loads(barpoint("analyze", release / "match.json", *options).stdout)
    assert fields(old) - fields(new) == set()
    for key in ("version", "length", "score", "network"):
        assert new[key] == old[key]


def test_its_network_gives_the_same_chances(release):
    engine = Engine.load(release / "network.npz", threads=1)
    for position_id, chances in load(release, "chances.json").items():
        evaluation = engine.evaluate(read_id(position_id), Limit(0))
        assert astuple(evaluation.chances) == pytest.approx(chances, abs=0.01), position_id
