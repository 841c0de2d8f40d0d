"""The names that `ecs_games` offers."""

from typing import cast

import ecs_games.effects as effects
from ecs_games.components import (
    AI,
    DOWN,
    LEFT,
    RIGHT,
    STILL,
    UP,
    Attached,
    Body,
    Collider,
    Hidden,
    Kind,
    Look,
    Player,
    Position,
    Velocity,
    component,
    resource,
    state,
)
from ecs_games.core.dice import Dice
from ecs_games.core.errors import GameError
from ecs_games.core.events import Blocked, Cancelled, Cue, Fired, Flaw, Moved, Respawned, Signal, Touched
from ecs_games.core.pack import Pack
from ecs_games.core.schedule.system import Phase, Restructured, Shifted
from ecs_games.core.schedule.system import system as _system
from ecs_games.core.world import World
from ecs_games.loading.formats import LevelFile, LevelPlan, Placed, level_format
from ecs_games.loading.game import Game
from ecs_games.loading.generating import generate_level
from ecs_games.loading.language.assets import Art
from ecs_games.loading.language.settings import Check, Rank, Rewording, Shelving, Tiled
from ecs_games.loading.loader import load_game
from ecs_games.loading.problems import LoadError
from ecs_games.loading.python.kind_changes import Change, Extends, Without
from ecs_games.play.playthrough import Playthrough, StateChanged
from ecs_games.play.search.solver import solve
from ecs_games.rules.firing import Firing, place
from ecs_games.rules.language.conditions import condition
from ecs_games.rules.python_api import find_matches, run_step
from ecs_games.rules.rulebook import effect
from ecs_games.scene.canvas import Canvas
from ecs_games.scene.colors import ERASE, mix
from ecs_games.scene.hud.gauges import gauge
from ecs_games.scene.scene import Gauge, Pose
from ecs_games.scene.shapes.pen import Pen
from ecs_games.scene.shapes.shape import shape
from ecs_games.signatures import SystemDecorator
from ecs_games.systems.ai.aims import aim
from ecs_games.systems.ai.bots import bot
from ecs_games.systems.blocks.events import Locked, Rotated
from ecs_games.systems.grid.generators import generator

system = cast(SystemDecorator, _system)

__all__ = [
    "AI",
    "DOWN",
    "ERASE",
    "LEFT",
    "RIGHT",
    "STILL",
    "UP",
    "Art",
    "Attached",
    "Blocked",
    "Body",
    "Cancelled",
    "Canvas",
    "Change",
    "Check",
    "Collider",
    "Cue",
    "Dice",
    "Extends",
    "Fired",
    "Firing",
    "Flaw",
    "Game",
    "GameError",
    "Gauge",
    "Hidden",
    "Kind",
    "LevelFile",
    "LevelPlan",
    "LoadError",
    "Locked",
    "Look",
    "Moved",
    "Pack",
    "Pen",
    "Phase",
    "Placed",
    "Player",
    "Playthrough",
    "Pose",
    "Position",
    "Rank",
    "Respawned",
    "Restructured",
    "Rewording",
    "Rotated",
    "Shelving",
    "Shifted",
    "Signal",
    "StateChanged",
    "Tiled",
    "Touched",
    "Velocity",
    "Without",
    "World",
    "aim",
    "bot",
    "component",
    "condition",
    "effect",
    "effects",
    "find_matches",
    "gauge",
    "generate_level",
    "generator",
    "level_format",
    "load_game",
    "mix",
    "place",
    "resource",
    "run_step",
    "shape",
    "solve",
    "state",
    "system",
]
