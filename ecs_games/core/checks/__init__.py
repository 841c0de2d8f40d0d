"""Checks on what a game's own Python does, and the messages that explain its mistakes."""
