"""The formats of level files."""
