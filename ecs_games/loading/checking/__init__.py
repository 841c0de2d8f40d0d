"""Warnings about rules that can be read, and cannot do what they say. Start at `rules.py`."""
