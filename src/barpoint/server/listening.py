"""Taking a port, and finding the addresses at which it can be reached."""

import errno
import ipaddress
import os
import socket
from urllib.parse import urlsplit

from barpoint.errors import BarpointError

# Bridges and tunnels that a phone on the same Wi-Fi cannot reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg", "tailscale")


def listen(host: str, port: int) -> socket.socket:
    try:
        family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        if host == "localhost":
            family, address = socket.AF_INET, ("127.0.0.1", port)
        both = host == "::" and socket.has_dualstack_ipv6()
        return socket.create_server(address, family=family, backlog=2048, dualstack_ipv6=both)
    except (socket.gaierror, UnicodeError):
        raise BarpointError(f"{host!r} is not a known host name or address") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise BarpointError(
                f"port {port} is in use. If barpoint is already running, open {url(host, port)};"
                " otherwise choose another with: barpoint serve --port NUMBER"
            ) from None
        if error.errno == errno.EADDRNOTAVAIL:
            raise BarpointError(f"{host} is not an address of this computer") from None
        cause = os.strerror(error.errno) if error.errno else error
        raise BarpointError(f"cannot listen on {host}, port {port}: {cause}") from None


def url(host: str, port: int) -> str:
    """Where a browser on this computer finds the server."""
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def network_urls(bound: str, port: int) -> list[str]:
    """Where other devices find a server bound to the address `bound`, the likeliest first."""
    address = ipaddress.ip_address(bound)
    if not address.is_unspecified:
        return [] if address.is_loopback else [url(bound, port)]
    import ifaddr

    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL), not ip.ip.startswith("192.168."), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254."))
    ]
    return [url(host, port) for _, _, host in sorted(found)]


def origin(public_url: str) -> str:
    """As a browser writes it in its Origin header."""
    try:
        parts = urlsplit(public_url.strip().lower())
        port = parts.port
    except ValueError:
        parts, port = urlsplit(""), None
    usual_port = {"http": 80, "https": 443}.get(parts.scheme)
    if not (usual_port and parts.hostname) or parts.username or parts.path not in ("", "/"):
        raise BarpointError("the public URL is a scheme and a host, like https://tavla.example.org")
    host = parts.netloc.removesuffix(f":{port}") if port == usual_port else parts.netloc
    return f"{parts.scheme}://{host}"
