"""From game files and level files to worlds, or to messages that say what is wrong and where.

`loader.py` is the way in. It finds a game, reads its files (`layers.py`) and runs its Python (`python/`).
`language/` compiles those into a Blueprint. `formats/` reads level files, and `levels/` builds a World from a
level and its Blueprint. `Game` holds all of this together, and `problems.py` has the errors and warnings.
`checking/` then looks for rules that cannot do what they say.
"""

import ecs_games.systems  # noqa: F401 - it fills the standard pack, from which every game starts
