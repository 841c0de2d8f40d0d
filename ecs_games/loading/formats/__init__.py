"""The formats of level files. The built-in ones are declared in the same way as a game's own.

Those that have a folder import their readers when first used, so that they do not slow every game's launch.
"""

from ecs_games.core.pack import STANDARD, Pack
from ecs_games.loading.formats.declare import LevelFile, LevelFormat, LevelPlan, Placed, level_format
from ecs_games.loading.formats.life import life
from ecs_games.loading.formats.pictures import picture
from ecs_games.loading.formats.sokoban import xsb
from ecs_games.loading.formats.tiled import tiled

__all__ = ["LevelFile", "LevelFormat", "LevelPlan", "Placed", "level_format"]

STANDARD.add(Pack("level formats", picture, xsb, life, tiled))
