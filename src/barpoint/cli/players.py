"""`barpoint players`."""

import contextlib
import json
from collections.abc import Iterator
from enum import StrEnum, auto
from typing import TYPE_CHECKING, Annotated

import typer

from barpoint.cli._database_option import DatabaseOption
from barpoint.services.times import moment

if TYPE_CHECKING:
    from barpoint.services.accounts.registry import Registry

command = typer.Typer(
    help="Look after the accounts of a server. It is safe while the server runs.",
    no_args_is_help=True,
)

Name = Annotated[str, typer.Argument(help="The account's.", show_default=False)]
Undo = Annotated[bool, typer.Option("--undo", help="Take it back.")]


class Registration(StrEnum):
    OPEN = auto()
    INVITATION = auto()


@contextlib.contextmanager
def _registry(database: str | None) -> Iterator["Registry"]:
    from barpoint.services.accounts.registry import Registry
    from barpoint.storage.database import Database, default_url

    with contextlib.closing(Database(database or default_url())) as store:
        yield Registry(store)


def _day(milliseconds: int | None) -> str | None:
    return moment(milliseconds).date().isoformat() if milliseconds else None


@command.command("list")
def list_accounts(
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    database: DatabaseOption = None,
) -> None:
    """Show every account."""
    with _registry(database) as registry:
        found = registry.accounts()
    if as_json:
        rows = [
            {
                "name": account.name,
                "organiser": account.organiser,
                "suspended": account.suspended,
                "created": _day(account.created),
                "seen": _day(seen),
            }
            for account, seen in found
        ]
        print(json.dumps({"version": 1, "accounts": rows}, ensure_ascii=False, indent=2))
    elif not found:
        print("There are no accounts.")
    else:
        print(f"{'Created':12}{'Last seen':12}{'Standing':11}Name")
        for account, seen in found:
            standing = "suspended" if account.suspended else "organiser" * account.organiser
            print(f"{_day(account.created):12}{_day(seen) or '':12}{standing:11}{account.name}")


@command.command()
def rename(
    name: Name,
    new_name: Annotated[str, typer.Argument(show_default=False)],
    database: DatabaseOption = None,
) -> None:
    """Change a name, in past matches and their reviews too."""
    with _registry(database) as registry:
        print(f"{name} is now {registry.rename(name, new_name)}.")


@command.command()
def reset(name: Name, database: DatabaseOption = None) -> None:
    """End a player's password and sessions, and print a recovery code to give them."""
    with _registry(database) as registry:
        code = registry.reset(name)
    print(f"{name} can choose a new password at /account/recover with this code:\n{code}")


@command.command()
def suspend(name: Name, undo: Undo = False, database: DatabaseOption = None) -> None:
    """Sign a player out everywhere, and keep them out. Nothing of theirs is deleted."""
    with _registry(database) as registry:
        registry.suspend(name, not undo)
    print(f"{name} can sign in again." if undo else f"{name} is suspended.")


@command.command()
def organiser(name: Name, undo: Undo = False, database: DatabaseOption = None) -> None:
    """Let a player run events."""
    with _registry(database) as registry:
        registry.appoint(name, not undo)
    print(f"{name} is {'no longer ' * undo}an organiser.")


@command.command()
def registration(
    mode: Annotated[
        Registration | None, typer.Argument(help="Leave it out to see which.", show_default=False)
    ] = None,
    database: DatabaseOption = None,
) -> None:
    """Let anybody make an account, or only those with an invitation. Guests can always play."""
    with _registry(database) as registry:
        if mode:
            registry.set_by_invitation(mode is Registration.INVITATION)
        print(f"Registration is {'by invitation' if registry.is_by_invitation() else 'open'}.")


@command.command()
def invite(
    uses: Annotated[int, typer.Option(min=1, max=10_000, help="How many accounts it makes.")] = 1,
    days: Annotated[int, typer.Option(min=1, max=3650, help="For how long it lasts.")] = 14,
    withdraw: Annotated[
        bool, typer.Option("--withdraw", help="End all invitations, and make none.")
    ] = False,
    database: DatabaseOption = None,
) -> None:
    """Print an invitation."""
    with _registry(database) as registry:
        if withdraw:
            registry.withdraw_invitations()
            print("All invitations are withdrawn.")
            return
        code = registry.invite(uses, days)
        if not registry.is_by_invitation():
            print("Registration is open, so nobody needs an invitation yet.")
    print(f"Give out this code, or a link to /account/new#CODE on your server:\n{code}")
