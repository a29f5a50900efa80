"""Install the last commit elsewhere, as a wheel and from git, and play a match with each.

Run it in the environment that `python3 run.py test` made.
"""

import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

from benchmarks._server import Server  # noqa: E402
from tests.fixtures.seats import MATCH_RULES, browser_of, local_match, play_out  # noqa: E402


def pip(*arguments):
    subprocess.run([sys.executable, "-m", "pip", "--quiet", *map(str, arguments)], check=True)


def play_a_match(command, folder):
    # With only its own folder on PATH, it can find neither Node nor a compiler.
    environment = {"PATH": str(command.parent), "PYTHONPATH": ""}
    server = Server(f"sqlite:///{folder}/matches.sqlite3", environment, command=[command])
    server.start()
    try:
        client = browser_of(server)
        assert "/assets/" in client.get("/").text, "the built client is not in the package"
        with local_match(client, "computer", length=2, rules=MATCH_RULES, level=3) as page:
            play_out(page)
        return page.view["game"]["score"]
    finally:
        server.kill()


def main():
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        folder, repository = Path(scratch), f"git+{ROOT.as_uri()}"
        pip("wheel", "--no-deps", "--wheel-dir", folder, repository)
        venv.create(folder / "environment")
        into = ["--python", folder / "environment/bin/python"]
        for source in next(folder.glob("*.whl")), repository:
            pip(*into, "install", "--no-compile", "--constraint", ROOT / "constraints.txt", source)
            score = play_a_match(folder / "environment/bin/barpoint", folder)
            print(f"Installed from {source}: played a match, last game at {score}")
            pip(*into, "uninstall", "--yes", "barpoint")
        os.chdir(ROOT)


if __name__ == "__main__":
    main()
