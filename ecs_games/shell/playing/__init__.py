"""A game in play: when it ticks, whose commands it gets, and how it is shown. Start at `game_loop.py`."""
