import errno
import json
import os
import shutil
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from barpoint.engine import bearoffs
from barpoint.engine.warm_up import warm_up
from barpoint.kernels import compiler, sealed

BEAR_OFF = b"XGID=-BAAAA-------------aa-a-b-:0:0:1:00:0:0:0:0:10"


def add_one(numbers):
    return numbers[0] + 1


def compilations_to_run():
    kernel = compiler.entry(add_one)
    assert kernel(np.ones(1)) == 2
    return len(kernel.stats.cache_misses)


@given(st.binary(min_size=1), st.integers(0, 99), st.sampled_from(["cut", "zeroed", "flipped"]))
def test_a_damaged_file_reads_as_absent(tmp_path_factory, content, at, damage):
    path = tmp_path_factory.getbasetemp() / "sealed.bin"
    sealed.write_sealed(path, content)
    assert sealed.read_sealed(path) == content
    stored = bytearray(path.read_bytes())
    at %= len(stored)
    stored[at] ^= 1
    path.write_bytes({"cut": stored[:at], "zeroed": bytes(len(stored)), "flipped": stored}[damage])
    assert sealed.read_sealed(path) is None


def test_a_truncated_kernel_is_compiled_and_kept_again(tmp_path, monkeypatch):
    monkeypatch.setattr(compiler, "KERNEL_FOLDER", tmp_path)
    assert [compilations_to_run(), compilations_to_run()] == [1, 0]
    (file,) = tmp_path.iterdir()
    os.truncate(file, file.stat().st_size // 2)
    assert [compilations_to_run(), compilations_to_run()] == [1, 0]


@pytest.mark.parametrize("fault", [errno.ENOSPC, errno.EROFS])
def test_a_full_or_read_only_folder_only_costs_time(tmp_path, monkeypatch, fault):
    def fail(_):
        raise OSError(fault, os.strerror(fault))

    monkeypatch.setattr(compiler, "KERNEL_FOLDER", tmp_path)
    monkeypatch.setattr(os, "fsync", fail)
    assert [compilations_to_run(), compilations_to_run()] == [1, 1]
    assert not list(tmp_path.iterdir())


def test_zeroed_bear_off_tables_are_rebuilt(engine, tmp_path):
    warm_up(engine)
    folder = tmp_path / compiler.KERNEL_FOLDER.name
    shutil.copytree(compiler.KERNEL_FOLDER, folder, ignore=shutil.ignore_patterns(".*"))
    tables = folder / bearoffs._FILE.name
    tables.write_bytes(bytes(tables.stat().st_size))
    answer = subprocess.run(
        [sys.executable, "-m", "barpoint", "hint", "--batch"],
        input=BEAR_OFF,
        env=os.environ | {"BARPOINT_CACHE": str(tmp_path)},
        capture_output=True,
        check=True,
    )
    assert json.loads(answer.stdout)["cube"]["double_take"] == pytest.approx(0.885, abs=5e-4)
    assert tables.read_bytes() == bearoffs._FILE.read_bytes()
