"""Bodies that follow a head."""

from ecs_games.components import Trail
from ecs_games.core.pack import Pack
from ecs_games.systems.snake import drawing, effects, shapes, trails

SNAKE = Pack("snake", Trail, trails, effects, drawing, shapes)
