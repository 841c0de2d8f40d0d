"""Questions about the board: what fits where, stepping and paths."""
