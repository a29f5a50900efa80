"""Taking a port, and finding the addresses at which it can be reached."""

import contextlib
import errno
import ipaddress
import os
import re
import socket
from urllib.parse import urlsplit

from barpoint.errors import BarpointError

# Bridges and tunnels that a phone on the same Wi-Fi cannot reach.
_BRIDGE = re.compile(r"^(?:docker|br-|bridge|veth|virbr|vmnet|vbox)|virtual|vmware", re.I)
_TUNNEL = re.compile(r"^(?:u?tun|tap|wg|ppp|ipsec|zt)|tailscale|wireguard|wintun|vpn|lynx", re.I)
# Reserved for documentation, so that only the default route leads to it.
_FAR_AWAY = ("192.0.2.1", 9)


def listen(host: str, port: int, command: str = "serve") -> socket.socket:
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
            advice = f"If barpoint is already running, open {url(host, port)}; otherwise choose"
            raise BarpointError(
                f"port {port} is in use. {advice if command == 'serve' else 'Choose'}"
                f" another with: barpoint {command} --port NUMBER"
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

    routed = _default_route_address()

    def rank(adapter: str, host: str) -> tuple[bool, ...]:
        # A VPN takes the default route, and is still not where the phone is.
        is_tunnel, is_bridge = bool(_TUNNEL.search(adapter)), bool(_BRIDGE.search(adapter))
        return is_tunnel, host != routed, is_bridge, not host.startswith("192.168.")

    found = [
        (rank(adapter.nice_name, ip.ip), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254."))
    ]
    return [url(host, port) for _, host in sorted(found)]


def _default_route_address() -> str | None:
    """Connecting a UDP socket only has the system choose a route. Nothing is sent."""
    with contextlib.suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(_FAR_AWAY)
        return str(probe.getsockname()[0])
    return None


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
