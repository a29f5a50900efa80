"""A `barpoint serve` process on loopback, for the benchmarks that need one."""

import http.client
import json
import os
import socket
import subprocess
import sys
import time
from pathlib import Path

BARPOINT = [sys.executable, "-m", "barpoint"]


def barpoint_of(checkout):
    """The command that runs another checkout's barpoint."""
    python = Path(checkout, ".venv", "Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not python.exists():
        sys.exit(f"{checkout} has no .venv. Run its run.py once.")
    return [python.absolute(), "-m", "barpoint"]


class Server:
    def __init__(self, database, environment=None, command=BARPOINT):
        with socket.create_server(("127.0.0.1", 0)) as listener:
            self.port = listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self._command = [
            *command,
            "serve",
            "--no-browser",
            "--port",
            str(self.port),
            "--database",
            database,
        ]
        # A host's own settings must not reach it: BARPOINT_HOST would take it off loopback.
        self._environment = os.environ | {"BARPOINT_HOST": "127.0.0.1"} | (environment or {})
        # An installed package has its bytecode, and does not compile at each start.
        self._environment.pop("PYTHONDONTWRITEBYTECODE", None)
        self.process = None

    def start(self):
        self.process = subprocess.Popen(
            self._command, env=self._environment, stdout=subprocess.DEVNULL
        )
        deadline = time.monotonic() + 120
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                self.request("GET", "/healthz")
                return
            except OSError:
                time.sleep(0.02)
        raise RuntimeError("the server did not start")

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def request(self, method, path, body=None, cookie=None):
        headers = {"Content-Type": "application/json"} | ({"Cookie": cookie} if cookie else {})
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)
        try:
            connection.request(method, path, body and json.dumps(body), headers)
            response = connection.getresponse()
            content = response.read()
        finally:
            connection.close()
        if response.status >= 400:
            raise RuntimeError(f"{method} {path}: {response.status} {content.decode()}")
        return content

    def engine_states(self):
        """Each state that the engine passes through, until it is ready."""
        previous = None
        while previous != "ready":
            engine = json.loads(self.request("GET", "/api/status"))["engine"]
            if engine["state"] == "failed":
                raise RuntimeError(engine["message"])
            if engine["state"] != previous:
                yield (previous := engine["state"])
            if previous != "ready":
                time.sleep(0.1)

    def peak_megabytes(self):
        """Where there is no /proc, the present size instead."""
        status = Path(f"/proc/{self.process.pid}/status")
        if status.exists():
            return int(status.read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e6
        return int(self._ps("rss")) * 1024 / 1e6

    def cpu_seconds(self):
        stat = Path(f"/proc/{self.process.pid}/stat")
        if stat.exists():
            fields = stat.read_text().rpartition(")")[2].split()
            return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
        parts = reversed(self._ps("time").split(":"))
        return sum(float(part) * 60**place for place, part in enumerate(parts))

    def _ps(self, field):
        command = ["ps", "-o", f"{field}=", "-p", str(self.process.pid)]
        return subprocess.check_output(command, text=True)
