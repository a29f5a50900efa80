"""A player's own account."""

from fastapi import APIRouter

from barpoint.server.dependencies import OwnAccount
from barpoint.server.protocol.accounts import AccountView, Identity

router = APIRouter(prefix="/account", tags=["account"])


@router.get("")
async def show_account(account: OwnAccount) -> Identity:
    """Who is signed in on this browser."""
    return Identity(account=account and AccountView.of(account))
