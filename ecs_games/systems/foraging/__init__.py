"""The bot for games of eating and not being caught. It knows of ghosts and of snakes."""

from ecs_games.components import Forager
from ecs_games.core.pack import Pack
from ecs_games.systems.foraging import forager

FORAGING = Pack("foraging", Forager, forager)
