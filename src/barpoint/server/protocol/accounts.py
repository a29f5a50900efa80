"""Accounts and their sessions."""

from barpoint.server.protocol.base import Model
from barpoint.services.players import Account


class AccountView(Model):
    name: str
    organiser: bool

    @staticmethod
    def of(account: Account) -> "AccountView":
        return AccountView(name=account.name, organiser=account.organiser)


class Identity(Model):
    account: AccountView | None
    """None for a guest."""
