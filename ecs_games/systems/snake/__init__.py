"""Bodies that follow a head."""

from ecs_games.components import Trail
from ecs_games.core.pack import Pack
from ecs_games.systems.snake import drawing, shapes, trails

SNAKE = Pack("snake", Trail, trails, drawing, shapes)
