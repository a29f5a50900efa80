"""Signing up, in and out, and a player's own account."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request
from fastapi.responses import StreamingResponse

from barpoint.server.dependencies import App, Id, OwnAccount, SignedIn, Visitor
from barpoint.server.guards import address_of, renew_cookie
from barpoint.server.protocol.accounts import (
    AccountView,
    Credentials,
    DeviceLink,
    Identity,
    LinkCode,
    NewAccount,
    OwnPassword,
    PasswordChange,
    Recovery,
    RecoveryCode,
    SessionList,
    SessionView,
    Welcome,
)
from barpoint.services.accounts.service import LINK_SECONDS, Arrival, session_id
from barpoint.services.times import moment

router = APIRouter(prefix="/account", tags=["account"])

# The first to be found counts: Edge also says Chrome, which says Safari, and Android says Linux.
_BROWSERS = {"Edg": "Edge", "OPR/": "Opera", "Samsung": "Samsung Internet", "FxiOS": "Firefox"}
_BROWSERS |= {"Firefox": "Firefox", "CriOS": "Chrome", "Chrome": "Chrome", "Safari": "Safari"}
_SYSTEMS = {name: name for name in ("Android", "iPhone", "iPad", "Windows", "Mac", "Linux")}


async def _browser(request: Request) -> str:
    browser: str = request.scope["browser"]
    return browser


Browser = Annotated[str, Depends(_browser)]


async def _arrival(request: Request, browser: Browser) -> Arrival:
    agent = request.headers.get("user-agent", "")
    found = (next((n for m, n in of.items() if m in agent), "") for of in (_BROWSERS, _SYSTEMS))
    device = ", ".join(filter(None, found))
    return Arrival(browser, renew_cookie(request), device, address_of(request))


Arriving = Annotated[Arrival, Depends(_arrival)]


@router.get("")
async def show_account(account: OwnAccount, browser: Browser, app: App) -> Identity:
    """Who is signed in on this browser."""
    if account:
        app.tasks.spawn(app.accounts.note_seen(account, browser))
    by_invitation = await app.accounts.is_by_invitation()
    return Identity(account=account and AccountView.of(account), by_invitation=by_invitation)


@router.post("", status_code=201)
async def sign_up(wish: NewAccount, arrival: Arriving, app: App) -> Welcome:
    """Make an account that has all of this guest's. As with each way in, the cookie is new."""
    account, code = await app.accounts.sign_up(arrival, wish.name, wish.password, wish.invitation)
    return Welcome(account=AccountView.of(account), recovery_code=code)


@router.post("/sessions", status_code=201)
async def sign_in(given: Credentials, arrival: Arriving, app: App) -> AccountView:
    """Sign in. As with each way in, what this browser has as a guest joins the account."""
    return AccountView.of(await app.accounts.sign_in(arrival, given.name, given.password))


@router.post("/recovery")
async def recover(given: Recovery, arrival: Arriving, app: App) -> Welcome:
    """Sign in with the recovery code and a new password. The code and all other sessions end."""
    account, code = await app.accounts.recover(arrival, given.name, given.code, given.password)
    return Welcome(account=AccountView.of(account), recovery_code=code)


@router.post("/link", status_code=201)
async def offer_link(_: SignedIn, browser: Browser, app: App) -> DeviceLink:
    """Make a one-time code that signs in another device, cancelling this session's earlier one."""
    return DeviceLink(code=await app.accounts.offer_link(browser), seconds=LINK_SECONDS)


@router.post("/link/owner")
async def show_link(link: LinkCode, app: App) -> AccountView:
    """Whose account a code leads to, without using it."""
    return AccountView.of(await app.accounts.linked(link.code))


@router.post("/link/session", status_code=201)
async def use_link(link: LinkCode, arrival: Arriving, app: App) -> AccountView:
    """Sign in with a code from another device."""
    return AccountView.of(await app.accounts.use_link(arrival, link.code))


@router.get("/sessions")
async def list_sessions(account: SignedIn, browser: Browser, app: App) -> SessionList:
    """The browsers that are signed in to this account."""
    return SessionList(
        sessions=[
            SessionView(
                id=session_id(session.browser),
                device=session.device,
                created=moment(session.created),
                seen=moment(session.seen),
                current=session.browser == browser,
            )
            for session in await app.accounts.sessions(account)
        ]
    )


@router.delete("/sessions", status_code=204)
async def end_other_sessions(account: SignedIn, browser: Browser, app: App) -> None:
    """Sign out every browser but this one."""
    await app.accounts.end_other_sessions(account, browser)


@router.delete("/sessions/{session}", status_code=204)
async def end_session(session: Id, account: SignedIn, request: Request, app: App) -> None:
    """Sign out one browser, and close its sockets. `current` names this one."""
    own = session_id(request.scope["browser"])
    if session in ("current", own):
        session = own
        renew_cookie(request)
    await app.accounts.end_session(account, session)


@router.put("/password", status_code=204)
async def change_password(
    change: PasswordChange, account: SignedIn, browser: Browser, app: App
) -> None:
    """Change the password, and sign out every other browser."""
    await app.accounts.change_password(account, browser, change.password, change.new_password)


@router.post("/recovery-code")
async def renew_recovery_code(
    given: OwnPassword, account: SignedIn, browser: Browser, app: App
) -> RecoveryCode:
    """Make a recovery code in place of the old one."""
    code = await app.accounts.renew_recovery_code(account, browser, given.password)
    return RecoveryCode(recovery_code=code)


@router.get("/export", response_class=StreamingResponse)
async def export_all(request: Request, player: Visitor, app: App) -> StreamingResponse:
    """All that this player has, whether account or guest, as a zip."""
    headers = {"Content-Disposition": 'attachment; filename="barpoint.zip"'}
    await app.help.allow_every_review(player)
    parts = await app.exports.of(player, address_of(request))
    return StreamingResponse(parts, headers=headers, media_type="application/zip")


@router.post("/deletion", status_code=204)
async def delete_account(given: OwnPassword, account: SignedIn, request: Request, app: App) -> None:
    """Delete the account and all that is its alone. Its unfinished online matches are conceded."""
    renew_cookie(request)
    await app.accounts.delete(account, request.scope["browser"], given.password)
