"""Accounts: signing up and in, and merging, exporting and deleting what a player holds."""
