"""Where a club's players find each other: the ladder, the lobby and correspondence."""
