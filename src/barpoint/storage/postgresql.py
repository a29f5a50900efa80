"""Connecting to PostgreSQL as libpq would, through pg8000."""

import contextlib
import socket
import ssl

import pg8000

from barpoint.storage.postgresql_url import Place, Target

_ANSWER_SECONDS = 10
# The protocol's numbers for the steps of signing in.
_SIGNED_IN, _SCRAM_BEGINS, _SCRAM_GOES_ON, _SCRAM_ENDS = 0, 10, 11, 12
_UNBOUND = "channel binding is required, and the server did not offer it"


class Connection(pg8000.Connection):  # type: ignore[misc]
    """pg8000 binds the channel if it can, but has no way to insist or to decline."""

    def __init__(
        self, target: Target, place: Place, line: socket.socket, tls: ssl.SSLContext | None
    ):
        self._binding, self._is_bound = target.channel_binding, False
        super().__init__(
            target.user,
            host=place.host,
            database=target.database,
            password=target.password,
            sock=line,
            ssl_context=tls or False,
            application_name=target.application_name,
            startup_params={"options": target.server_options},
        )
        self._usock.settimeout(_ANSWER_SECONDS)

    def fileno(self) -> int:
        """For a selector, since pg8000 cannot wait for a notification."""
        return int(self._usock.fileno())

    def handle_AUTHENTICATION_REQUEST(self, data: bytes, context: object) -> None:
        step = int.from_bytes(data[:4])
        if self._binding == "disable":
            self.channel_binding = None
        elif self._binding == "require":
            # Checked at each step, so that no password goes to a server that asks another way.
            allowed = {
                _SCRAM_BEGINS: self.channel_binding and b"SCRAM-SHA-256-PLUS\0" in data,
                _SCRAM_GOES_ON: True,
                _SCRAM_ENDS: True,
                _SIGNED_IN: self._is_bound,
            }
            if not allowed.get(step):
                raise pg8000.InterfaceError(_UNBOUND)
        if step != _SIGNED_IN and self.password is None:
            raise pg8000.InterfaceError("the server wants a password, and the URL has none")
        super().handle_AUTHENTICATION_REQUEST(data, context)
        self._is_bound |= step == _SCRAM_ENDS

    def check(self, target: Target) -> None:
        if self._binding == "require" and not self._is_bound:
            raise pg8000.InterfaceError(_UNBOUND)
        if target.must_write:
            ((read_only,),) = self.run("SHOW transaction_read_only")
            self.rollback()
            if read_only == "on":
                raise pg8000.InterfaceError("the server is read-only")


def connect(target: Target) -> Connection:
    """To the first host that will have us. The `OSError` gives each one's reason."""
    reasons = []
    for place in target.places:
        for tls in [None] if place.socket_file else target.encryptions:
            try:
                return _connect(target, place, tls)
            except Exception as error:  # pg8000 lets through those of ssl, scramp and struct
                # Where TLS is only preferred, that the server has none is no reason.
                if not (str(error) == "Server refuses SSL" and None in target.encryptions):
                    reasons.append(_reason(error))
                if isinstance(error.__cause__ or error, TimeoutError):
                    break
    raise OSError("; ".join(dict.fromkeys(reasons)))


def _connect(target: Target, place: Place, tls: ssl.SSLContext | None) -> Connection:
    with contextlib.ExitStack() as on_failure:
        if place.socket_file:
            line = on_failure.enter_context(socket.socket(socket.AF_UNIX))
            line.settimeout(target.connect_timeout)
            line.connect(place.socket_file)
        else:
            line = on_failure.enter_context(socket.create_connection(place, target.connect_timeout))
            line.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        connection = on_failure.enter_context(Connection(target, place, line, tls))
        connection.check(target)
        on_failure.pop_all()
    return connection  # type: ignore[no-any-return]


def _reason(error: Exception) -> str:
    if isinstance(error.__cause__ or error, TimeoutError):
        return "the server did not answer in time"
    if isinstance(error, ssl.SSLCertVerificationError):
        return f"the server's certificate is not trusted: {error.verify_message}"
    if error.args and isinstance(error.args[0], dict):
        return str(error.args[0].get("M"))
    return getattr(error, "strerror", None) or str(error)
