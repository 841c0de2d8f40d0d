"""Which part of the board is shown, and which entities are in it."""
