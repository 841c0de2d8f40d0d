"""Playing by touch: where the board and the buttons go, and what fingers do. Start at `fingers.py`."""
