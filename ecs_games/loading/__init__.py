"""From game files and level files to worlds, or to messages that say what is wrong and where."""

import ecs_games.systems  # noqa: F401 - it fills the standard pack, from which every game starts
