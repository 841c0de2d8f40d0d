"""Running a game's rules: their triggers, guards and turns. Start at `running.py`."""
