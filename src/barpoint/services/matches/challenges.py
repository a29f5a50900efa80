"""Invitations that are posted: in the lobby, or to one account by its name."""

import sqlalchemy as sa

from barpoint.services.errors import Refusal
from barpoint.services.players import Account, account_named
from barpoint.storage import accounts, postings

MOST_OPEN = 5


def player_named(connection: sa.Connection, name: str) -> Account:
    account = account_named(connection, name)
    if account is None or account.suspended:
        raise Refusal("no_such_player", "No player here has that name.")
    return account


def addressee(connection: sa.Connection, challenger: str, name: str) -> str:
    """A guest could be anybody, as often as they like, so a challenge comes from an account."""
    if not accounts.of_player(connection, challenger):
        raise Refusal("sign_in", "A challenge by name comes from an account. Sign in first.")
    opponent = player_named(connection, name)
    if opponent.id == challenger:
        raise Refusal("malformed", "You cannot challenge yourself.")
    if opponent.id in _unanswered(connection, challenger):
        raise Refusal("too_many_challenges", "That player has yet to answer your last challenge.")
    return opponent.id


def check_room_in_lobby(connection: sa.Connection, player: str) -> None:
    if _unanswered(connection, player).count(None) >= MOST_OPEN:
        message = f"You have {MOST_OPEN} challenges in the lobby. Call one off first."
        raise Refusal("too_many_challenges", message)


def check_may_accept(connection: sa.Connection, match_id: str, player: str) -> None:
    if postings.addressee_of(connection, match_id) not in (None, player):
        raise Refusal("forbidden", "This challenge is for another player.")


def _unanswered(connection: sa.Connection, player: str) -> list[str | None]:
    posted = postings.not_begun(connection, postings.of_player(connection, player))
    return [each.addressee for each in posted if each.status == "inviting"]
