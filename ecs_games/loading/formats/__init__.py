"""The formats of level files. The built-in ones come in by the same door as a game's own."""

from ecs_games.core.pack import STANDARD, Pack
from ecs_games.loading.formats.declare import LevelFile, LevelFormat, LevelPlan, Placed, level_format
from ecs_games.loading.formats.life.seeding import life
from ecs_games.loading.formats.pictures import picture
from ecs_games.loading.formats.sokoban.collection import xsb
from ecs_games.loading.formats.tiled import tiled

__all__ = ["LevelFile", "LevelFormat", "LevelPlan", "Placed", "level_format"]

STANDARD.add(Pack("level formats", picture, xsb, life, tiled))
