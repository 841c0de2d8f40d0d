"""Patterns of cells: parsing them, finding their matches on the board, and rewriting those."""
