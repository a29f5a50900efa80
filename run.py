#!/usr/bin/env python3
"""Install barpoint into .venv beside this file, and run it.

python3 run.py               open the board
python3 run.py hint --help   run any barpoint command
python3 run.py test          install what the tests need and run them; the rest goes to pytest
"""

import hashlib
import os
import platform
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = str(ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
BROWSERS = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
)
TESTED_VERSIONS = ("--constraint", "constraints.txt")
# One more than the cores, since many tests wait for a server or a browser.
IN_PARALLEL = (f"--numprocesses={min((os.cpu_count() or 1) + 1, 4)}", "--dist=worksteal")


def succeeds(*command: str) -> bool:
    # Standard output belongs to barpoint, whose answers another program may be reading.
    finished = subprocess.run(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr)
    return finished.returncode == 0


def install(purpose: str, *requirements: str) -> None:
    """Once, and again whenever the dependencies change or the checkout moves."""
    declared = (ROOT / "pyproject.toml").read_bytes() + (ROOT / "constraints.txt").read_bytes()
    digest = hashlib.sha256(declared + os.fsencode(ROOT)).hexdigest()
    stamp = ENVIRONMENT / f"installed-to-{purpose}"
    if stamp.exists() and stamp.read_text() == digest:
        return
    print(f"Installing what barpoint needs to {purpose}, in {ENVIRONMENT}", file=sys.stderr)
    has_pip = Path(PYTHON).exists() and any(Path(PYTHON).parent.glob("pip*"))
    if not has_pip and not succeeds(sys.executable, "-m", "venv", str(ENVIRONMENT)):
        sys.exit("Python could not make an environment. On Debian or Ubuntu, install python3-venv.")
    if not succeeds(PYTHON, "-m", "pip", "install", "--quiet", *requirements):
        sys.exit("The installation failed; pip's message is above.")
    # pip leaves an editable install uncompiled, which would slow the first start.
    succeeds(PYTHON, "-m", "compileall", "-q", "src")
    stamp.write_text(digest)


def install_test_packages() -> None:
    install("test", *TESTED_VERSIONS, "--editable", ".[test]")


def install_browser() -> None:
    if any(map(shutil.which, BROWSERS)):
        return
    print("Installing Chromium for the browser tests", file=sys.stderr)
    if shutil.which("apt-get") and os.geteuid() == 0 and succeeds("apt-get", "update", "-qq"):
        succeeds("apt-get", "install", "-y", "-qq", "--no-install-recommends", "chromium")
    if shutil.which("chromium") or succeeds(PYTHON, "-m", "playwright", "install", "chromium"):
        return
    print("No Chromium could be installed: the browser tests will be skipped.", file=sys.stderr)


def outlast(*command: str) -> int:
    """Ctrl-C reaches the child too, which needs time for its last save."""
    # Not SIG_IGN, which the child would inherit.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


def become(*command: str) -> None:
    if os.name == "nt":
        sys.exit(outlast(*command))
    os.execv(command[0], command)


def main(arguments: list) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is what an older Python meets first
        sys.exit(f"barpoint needs Python 3.11 or later; this is {sys.version.split()[0]}.")
    if (platform.system(), platform.machine()) == ("Darwin", "x86_64"):
        sys.exit(
            "barpoint's engine needs Numba, which is no longer built for Intel Macs. "
            "On Apple silicon, use a Python built for arm64."
        )
    if arguments[:1] == ["test"]:
        install_test_packages()
        install_browser()
        os.chdir(ROOT)
        become(PYTHON, "-m", "pytest", *IN_PARALLEL, *arguments[1:])
    else:
        install("play", *TESTED_VERSIONS, "--editable", ".")
        become(PYTHON, "-m", "barpoint", *arguments)


if __name__ == "__main__":
    main(sys.argv[1:])
