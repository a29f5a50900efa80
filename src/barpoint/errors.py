"""The root of every error that barpoint raises on purpose."""


class BarpointError(Exception):
    """Bad input or a refused request. The message names the cause and is fit to show a user."""
