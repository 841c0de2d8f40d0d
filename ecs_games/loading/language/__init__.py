"""The language of game files."""
