"""An entity-component-system framework for grid and arcade games.

The other components are in `ecs_games.components`, and the built-in systems in `ecs_games.systems`.
"""

import ecs_games.systems  # noqa: F401
from ecs_games.components import (
    AI,
    DOWN,
    LEFT,
    RIGHT,
    STILL,
    UP,
    Collider,
    Kind,
    Look,
    Player,
    Position,
    Velocity,
    component,
    resource,
    state,
)
from ecs_games.core.errors import GameError
from ecs_games.core.events import Blocked, Cue, Flaw, Locked, Moved, Respawned, Rotated, Signal, Touched
from ecs_games.core.pack import Pack
from ecs_games.core.schedule import Phase, system
from ecs_games.core.world import World
from ecs_games.loading.formats import LevelFile, LevelPlan, Placed, level_format
from ecs_games.loading.game import Game
from ecs_games.loading.loader import load_game
from ecs_games.loading.problems import LoadError
from ecs_games.play.playthrough import LevelEnded, Playthrough, StateChanged
from ecs_games.rules.places import Firing
from ecs_games.rules.rulebook import effect

__all__ = [
    "AI",
    "DOWN",
    "LEFT",
    "RIGHT",
    "STILL",
    "UP",
    "Blocked",
    "Collider",
    "Cue",
    "Firing",
    "Flaw",
    "Game",
    "GameError",
    "Kind",
    "LevelEnded",
    "LevelFile",
    "LevelPlan",
    "LoadError",
    "Locked",
    "Look",
    "Moved",
    "Pack",
    "Phase",
    "Placed",
    "Player",
    "Playthrough",
    "Position",
    "Respawned",
    "Rotated",
    "Signal",
    "StateChanged",
    "Touched",
    "Velocity",
    "World",
    "component",
    "effect",
    "level_format",
    "load_game",
    "resource",
    "state",
    "system",
]
