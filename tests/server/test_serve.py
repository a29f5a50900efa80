import socket
import subprocess
import sys
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest

from barpoint.cli import main, serve
from barpoint.server import listening


@pytest.fixture
def failure(tmp_path, monkeypatch, capsys):
    def run(*options):
        database = ["--database", f"sqlite:///{tmp_path / 'new.sqlite3'}"]
        monkeypatch.setattr("sys.argv", ["barpoint", "serve", "--port", "0", *database, *options])
        with pytest.raises(SystemExit, match="1"):
            main()
        assert not list(tmp_path.iterdir())
        (line,) = capsys.readouterr().err.splitlines()
        return line

    return run


def test_a_port_in_use_is_named(failure):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port} is in use" in failure("--port", str(port))


def test_bad_settings_are_named(failure, monkeypatch):
    assert "sqlite:///PATH" in failure("--database", "matches.db")
    assert "a scheme and a host" in failure("--public-url", "tavla.example.org")
    monkeypatch.setenv("BARPOINT_OPEN_MATCHES", "many")
    assert "BARPOINT_OPEN_MATCHES must be a whole number" in failure()


def test_a_public_url_is_reduced_to_its_origin():
    assert listening.origin("HTTPS://Tavla.example.org:443/") == "https://tavla.example.org"
    assert listening.origin("http://[::1]:8000") == "http://[::1]:8000"


@pytest.fixture
def network(monkeypatch):
    """Sets this computer's adapters, and the address of its default route if it has one."""

    def set_up(interfaces, routed=None):
        adapters = [
            SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)])
            for name, ip in interfaces.items()
        ]
        monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
        probe = MagicMock(spec=["connect", "getsockname", "__enter__", "__exit__"])  # cannot send
        probe.__enter__.return_value, probe.__exit__.return_value = probe, False
        probe.connect.side_effect = None if routed else OSError("Network is unreachable")
        probe.getsockname.return_value = routed, 50_000
        monkeypatch.setattr("socket.socket", lambda type: {socket.SOCK_DGRAM: probe}[type])

    return set_up


@pytest.mark.parametrize(
    ("rival", "routed"),
    [
        ("Ethernet 2", "10.0.0.7"),
        ("VirtualBox Host-Only Ethernet Adapter", None),
        ("VMware Virtual Ethernet Adapter for VMnet8", None),
        ("bridge100", None),
        ("utun3", "192.168.56.1"),
    ],
)
def test_the_default_route_comes_first_unless_it_is_a_tunnel(rival, routed, network):
    network({rival: "192.168.56.1", "Wi-Fi": "10.0.0.7"}, routed)
    assert listening.network_urls("0.0.0.0", 80) == ["http://10.0.0.7:80", "http://192.168.56.1:80"]


def test_phones_are_given_the_home_networks_address_and_a_code(network, capsys):
    interfaces = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "vboxnet0": "192.168.56.1",
        "eth0": "10.0.0.7",
        "eth1": "169.254.3.4",
        "wlan0": "192.168.1.20",
        "x": ("::1", 0, 0),
    }
    network(interfaces)
    assert listening.network_urls("127.0.0.1", 80) == []
    serve._announce(listening.url("0.0.0.0", 80), listening.network_urls("0.0.0.0", 80))
    printed = capsys.readouterr().out
    assert "barpoint is at http://127.0.0.1:80\nOn a phone, open http://192.168.1.20:80 " in printed
    assert "also at http://10.0.0.7:80, http://192.168.56.1:80, http://172.17.0.1:80\n" in printed
    assert printed.count("█") > 50


def test_the_rules_need_only_the_standard_library():
    code = (
        "import sys; before = set(sys.modules); import barpoint.rules;"
        "print({m.split('.')[0] for m in set(sys.modules) - before} - sys.stdlib_module_names)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "{'barpoint'}\n"


def test_the_server_starts_without_the_engine_or_the_api():
    code = (
        "import sys; from barpoint.server.app import create_app, Settings;"
        "create_app(None, Settings()); print({'numpy', 'numba', 'fastapi'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
