"""Errors that are a game's fault and are shown as a plain message."""


class GameError(Exception):
    """A running game did something that it cannot go on from."""
