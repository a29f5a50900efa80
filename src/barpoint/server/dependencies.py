"""What a route can ask for, by annotating a parameter."""

from typing import Annotated

from fastapi import Depends, Path
from starlette.requests import HTTPConnection

from barpoint.i18n import best_language
from barpoint.server.settings import Settings
from barpoint.services.assembly import Services
from barpoint.services.errors import Refusal
from barpoint.services.matches.service import SeenMatch
from barpoint.services.players import Account, PlayerId


async def _services(connection: HTTPConnection) -> Services:
    services: Services = connection.scope["served"].services
    return services


async def _settings(connection: HTTPConnection) -> Settings:
    settings: Settings = connection.scope["served"].settings
    return settings


Id = Annotated[str, Path(pattern="^[A-Za-z0-9_-]{1,32}$")]
"""Of a review, a puzzle or a job."""
App = Annotated[Services, Depends(_services)]
Hosting = Annotated[Settings, Depends(_settings)]


async def _visitor(connection: HTTPConnection, app: App) -> PlayerId:
    return await app.players.identify(connection.scope["browser"])


async def _player(connection: HTTPConnection, app: App) -> PlayerId:
    if connection.scope.get("method", "GET") in ("GET", "HEAD"):
        return await _visitor(connection, app)
    return await app.players.enrol(connection.scope["browser"])


Player = Annotated[PlayerId, Depends(_player)]
"""Who is asking. A request that may change something first gives a newcomer their row."""
Visitor = Annotated[PlayerId, Depends(_visitor)]
"""Who is asking, for a POST that stores nothing."""


async def _own_account(player: Visitor, app: App) -> Account | None:
    return await app.players.account(player)


OwnAccount = Annotated[Account | None, Depends(_own_account)]
"""None for a guest."""


async def _signed_in(account: OwnAccount) -> Account:
    if account is None:
        raise Refusal("sign_in", "This needs an account. Sign in first.")
    return account


SignedIn = Annotated[Account, Depends(_signed_in)]
"""Refuses a guest. A suspended account has no session, so it never gets this far."""


async def _organiser(account: SignedIn) -> Account:
    if not account.organiser:
        raise Refusal("organisers_only", "Only an organiser can do this. The host appoints them.")
    return account


Organiser = Annotated[Account, Depends(_organiser)]


async def _language(connection: HTTPConnection) -> str:
    return best_language(connection.headers.get("accept-language"))


Language = Annotated[str, Depends(_language)]


async def _match(match_id: str, player: Visitor, app: App) -> SeenMatch:
    return await app.matches.seen_by(player, match_id)


VisibleMatch = Annotated[SeenMatch, Depends(_match)]
