"""The one replay that turns what any reader found into a record.

Files leave things out (takes after beavers, forced plays, which game is the Crawford game) and hold
things that the rules forbid. All of that is settled here, so that every format reads alike.
"""
