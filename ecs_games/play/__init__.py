"""A game with no screen: playthroughs, scripts, replays and history."""
