"""What a host can set. docs/hosting.md lists the options and their environment variables."""

from dataclasses import dataclass, field

from barpoint.services.limits import Limits


@dataclass(frozen=True)
class Settings:
    public_url: str | None = None
    """The origin at which other devices reach this server, when that is known."""
    limits: Limits = field(default_factory=Limits)
