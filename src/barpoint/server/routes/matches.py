"""Starting, listing and removing a browser's matches."""

from barpoint.server.protocol import Model
from barpoint.server.protocol.match import MatchSummary


class MatchList(Model):
    matches: list[MatchSummary]
    """Those played in last come first."""
    more: bool
