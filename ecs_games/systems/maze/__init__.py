"""Hunters in a maze: their aims, their moods and their house."""

from ecs_games.components import maze as components
from ecs_games.core.pack import Pack
from ecs_games.systems.ghost_targeting import ghost_targeting
from ecs_games.systems.maze import drawing, effects, habits, shapes
from ecs_games.systems.maze.elroy import cruise_elroy
from ecs_games.systems.maze.generating import arcade_maze
from ecs_games.systems.maze.homing import go_home, leave_house
from ecs_games.systems.maze.house import mark_zones, move_back_in, move_in, release
from ecs_games.systems.maze.moods import calm_down, restart_moods, scatter_and_chase
from ecs_games.systems.maze.survey import choose_fruit_spot, survey_maze

MAZE = Pack(
    "maze",
    *(components, effects, habits, drawing, shapes, arcade_maze),
    *(survey_maze, choose_fruit_spot, move_in),
    *(scatter_and_chase, release, cruise_elroy, go_home, leave_house, ghost_targeting),
    *(mark_zones, calm_down, restart_moods, move_back_in),
)
