"""Looking ahead by a game's real rules: the key of a position, the solver and the computer opponent."""
