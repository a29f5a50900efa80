"""What a PostgreSQL URL asks for, read as libpq reads it. A fault in it is a `ValueError`."""

import contextlib
import os
import re
import ssl
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

# Unlike libpq, it lets a password hold a bare slash, as generated ones often do.
_URL = re.compile(
    r"[\w+]+://(?:(?P<user>[^:/@]*)(?::(?P<password>(?![0-9]+[/?])[^@]*))?@)?"
    r"(?P<hosts>[^/?@]*)(?:/(?P<dbname>[^?]*))?(?:\?(?P<query>.*))?"
)
_HOST = re.compile(r"(?:\[([^\]]+)\]|([^:]*))(?::(.*))?")
# Each option, with the variable that stands in for it.
_VARIABLES = {
    "application_name": "PGAPPNAME",
    "channel_binding": "PGCHANNELBINDING",
    "connect_timeout": "PGCONNECT_TIMEOUT",
    "dbname": "PGDATABASE",
    "gssencmode": "PGGSSENCMODE",
    "host": "PGHOST",
    "options": "PGOPTIONS",
    "password": "PGPASSWORD",
    "port": "PGPORT",
    "sslcert": "PGSSLCERT",
    "sslkey": "PGSSLKEY",
    "sslmode": "PGSSLMODE",
    "sslpassword": "",
    "sslrootcert": "PGSSLROOTCERT",
    "target_session_attrs": "PGTARGETSESSIONATTRS",
    "user": "PGUSER",
}
_CHOICES = {
    "channel_binding": ("disable", "prefer", "require"),
    "gssencmode": ("disable", "prefer"),
    "sslmode": ("disable", "allow", "prefer", "require", "verify-ca", "verify-full"),
    "target_session_attrs": ("any", "read-write", "primary"),
}
# Tuning that our own timeouts and pool replace, and what providers add for Prisma.
_PASSED_OVER = re.compile(
    r"(?:keepalives\w*|tcp_user_timeout|fallback_application_name|client_encoding"
    r"|pgbouncer|supa|connection_limit|pool_timeout)=.*|schema=public|"
)


class Place(NamedTuple):
    host: str
    """A name, an address, or the folder of a Unix socket."""
    port: int

    @property
    def socket_file(self) -> str | None:
        return f"{self.host}/.s.PGSQL.{self.port}" if self.host.startswith("/") else None

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


@dataclass(frozen=True)
class Target:
    places: list[Place]
    """To be tried in this order."""
    user: str
    password: str | None = field(repr=False)
    database: str
    encryptions: list[ssl.SSLContext | None]
    """Likewise. None is without TLS."""
    channel_binding: str
    connect_timeout: int | None
    must_write: bool
    application_name: str
    server_options: str | None

    def __str__(self) -> str:
        return f"postgresql://{self.user}@{','.join(map(str, self.places))}/{self.database}"


def target_of(url: str) -> Target:
    options = _options(url)
    for name, choices in _CHOICES.items():
        if options.get(name, choices[0]) not in choices:
            raise ValueError(f"{name} must be {', '.join(choices[:-1])} or {choices[-1]}")
    if "user" not in options:
        raise ValueError("the database URL names no user: postgresql://USER:PASSWORD@HOST/NAME")
    if not re.fullmatch(r"-?[0-9]{1,6}", timeout := options.get("connect_timeout", "10")):
        raise ValueError("connect_timeout must be a whole number of seconds")
    return Target(
        places=_places(options.get("host", "").split(","), options.get("port", "").split(",")),
        user=options["user"],
        password=options.get("password"),
        database=options.get("dbname", options["user"]),
        encryptions=_encryptions(options),
        channel_binding=options.get("channel_binding", "prefer"),
        connect_timeout=int(timeout) if int(timeout) > 0 else None,
        must_write=options.get("target_session_attrs", "any") != "any",
        application_name=options.get("application_name", "barpoint"),
        server_options=options.get("options"),
    )


def _options(url: str) -> dict[str, str]:
    """The query overrules the rest of the URL, and that the environment."""
    if not (parts := _URL.fullmatch(url.strip())):
        raise ValueError("the database URL is not like postgresql://USER:PASSWORD@HOST/NAME")
    stated = {name: parts[name] or "" for name in ("user", "password", "dbname")}
    places = [place for text in parts["hosts"].split(",") if (place := _HOST.fullmatch(text))]
    stated["host"] = ",".join(place[1] or place[2] for place in places)
    stated["port"] = ",".join(place[3] or "" for place in places)
    for pair in (parts["query"] or "").split("&"):
        name, _, value = ("sslmode=require" if pair == "ssl=true" else pair).partition("=")
        if name in _VARIABLES:
            stated[name] = value
        elif not _PASSED_OVER.fullmatch(pair):
            raise ValueError(f"the database option {name[:30]!r} is not supported")
    found = {
        name: unquote(stated.get(name, "")) or os.environ.get(variable)
        for name, variable in _VARIABLES.items()
    }
    return {name: value for name, value in found.items() if value}


def _places(hosts: list[str], ports: list[str]) -> list[Place]:
    ports = [port or "5432" for port in (ports * len(hosts) if len(ports) == 1 else ports)]
    if len(ports) != len(hosts) or not all(p.isdecimal() and 0 < int(p) < 65536 for p in ports):
        raise ValueError("each database host takes one port, from 1 to 65535")
    return [Place(host or "localhost", int(port)) for host, port in zip(hosts, ports, strict=True)]


def _encryptions(options: dict[str, str]) -> list[ssl.SSLContext | None]:
    authority = _file(options, "sslrootcert", "root.crt")
    mode = options.get("sslmode", "verify-full" if authority == "system" else "prefer")
    if authority == "system" and mode != "verify-full":
        raise ValueError("sslrootcert=system needs sslmode=verify-full")
    if mode == "verify-ca" and not authority:
        raise ValueError("sslmode=verify-ca needs sslrootcert=FILE")
    if mode == "disable":
        return [None]
    # Not the default context, which from Python 3.13 refuses certificates that libpq accepts.
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    tls.check_hostname = mode == "verify-full"
    try:
        if reading := authority if authority != "system" else None:
            tls.load_verify_locations(reading)
        elif tls.check_hostname:
            tls.load_default_certs()
        else:
            tls.verify_mode = ssl.CERT_NONE
        if reading := _file(options, "sslcert", "postgresql.crt"):
            key = _file(options, "sslkey", "postgresql.key")
            tls.load_cert_chain(reading, key, options.get("sslpassword", ""))
    except OSError as error:
        raise ValueError(f"cannot use the certificate {reading}: {error.strerror}") from None
    orders: dict[str, list[ssl.SSLContext | None]] = {"allow": [None, tls], "prefer": [tls, None]}
    return orders.get(mode, [tls])


def _file(options: dict[str, str], option: str, usual_name: str) -> str | None:
    """As named, or else where libpq looks for it."""
    if option in options:
        return options[option]
    folder = "%APPDATA%/postgresql" if sys.platform == "win32" else "~/.postgresql"
    with contextlib.suppress(RuntimeError, OSError):  # a service may have no home
        if (usual := Path(os.path.expandvars(folder), usual_name).expanduser()).exists():
            return str(usual)
    return None
