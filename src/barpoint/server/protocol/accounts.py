"""Accounts and their sessions."""

from datetime import datetime
from typing import Annotated

from pydantic import Field

from barpoint.server.protocol.base import Incoming, Model
from barpoint.services.players import Account

Typed = Annotated[str, Field(max_length=200)]


class AccountView(Model):
    name: str
    organiser: bool

    @staticmethod
    def of(account: Account) -> "AccountView":
        return AccountView(name=account.name, organiser=account.organiser)


class Identity(Model):
    account: AccountView | None
    """None for a guest."""
    by_invitation: bool
    """A new account needs an invitation."""


class Credentials(Incoming):
    name: Typed
    password: Typed


class NewAccount(Credentials):
    invitation: Typed = ""


class Recovery(Credentials):
    """`password` is the new one."""

    code: Typed


class OwnPassword(Incoming):
    password: Typed


class PasswordChange(OwnPassword):
    new_password: Typed


class RecoveryCode(Model):
    recovery_code: str
    """It is shown this once."""


class Welcome(RecoveryCode):
    account: AccountView


class DeviceLink(Model):
    code: str
    seconds: int
    """For how long it can be used."""


class LinkCode(Incoming):
    code: Typed


class SessionView(Model):
    id: str
    device: str
    """Such as "Firefox, Android"; empty when the browser did not say."""
    created: datetime
    seen: datetime
    """When it last loaded a page, to within an hour."""
    current: bool


class SessionList(Model):
    sessions: list[SessionView]
    """Those seen last come first."""
