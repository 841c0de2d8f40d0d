"""A game's own Python: running it, collecting what it declares, and checking it for mistakes."""
