"""Levels: finding and reading their files, building and checking their worlds, and writing them out."""
