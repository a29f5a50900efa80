"""Fill the cache with the kernels of play, rollouts and training.

They share most of their code, which one process compiles once and several would each compile again.
"""

import contextlib
import io
import sys
import tempfile

from barpoint.cli import main


def barpoint(*arguments):
    sys.argv = ["barpoint", *arguments]
    try:
        with contextlib.redirect_stdout(io.StringIO()):
            main()
    except SystemExit as exited:
        if exited.code:
            raise


if __name__ == "__main__":
    barpoint("rollout", "4HPwATDgc/ABMA:cIkFAAAAAAAE", "--games=2", "--top=1")
    with tempfile.TemporaryDirectory() as folder:
        barpoint("train", f"{folder}/network.npz", "--positions=1", "--widths", "64", "64", "64")
