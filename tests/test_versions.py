"""What pyproject.toml allows agrees with what is tested, and with what the code needs."""

import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
DECLARED = [*PROJECT["dependencies"], *PROJECT["optional-dependencies"]["postgres"]]
ALLOWED = {needed.name: needed.specifier for needed in map(Requirement, DECLARED)}
PINNED = dict(line.split("==") for line in (ROOT / "constraints.txt").read_text("utf-8").split())


def test_each_dependency_has_a_floor_and_a_tested_version_within_it():
    for name, allowed in ALLOWED.items():
        assert ">=" in str(allowed) and PINNED[name] in allowed, name


@pytest.mark.parametrize(
    ("name", "version"),
    [("fsrs", "6.2.9"), ("uvicorn", "0.43.9"), ("pg8000", "1.31.6"), ("sqlalchemy", "2.0.44")],
)
def test_a_version_that_lacks_what_we_use_is_not_allowed(name, version):
    assert version not in ALLOWED[name]


def test_a_numba_newer_than_the_tested_one_is_not_allowed():
    major, minor, _ = PINNED["numba"].split(".")
    assert f"{major}.{int(minor) + 1}" not in ALLOWED["numba"]
