"""Hooks: how a pack teaches general code about its components. `@Habit.on(Mine)` makes a function an answer."""

from ecs_games.board.contacts import ContactFilter
from ecs_games.board.fitting import SlipsPast
from ecs_games.board.floor import Limbs
from ecs_games.board.hitboxes import Box, Hitbox
from ecs_games.core.hooks import Crowd, HoldsCrowd
from ecs_games.rules.effects.spawning import Regrows
from ecs_games.rules.effects.travel import Departs
from ecs_games.rules.hooks import OnGive, OnPlace, OnTurn, Placement
from ecs_games.scene.hooks import Describe, Fidgets, MadeOf, SpriteStyle
from ecs_games.systems.ai.steering import Habit
from ecs_games.systems.grid.presses import Gestures, Heeds, LongPress
from ecs_games.systems.lifecycle.validation import Clash

__all__ = [
    "Box",
    "Clash",
    "ContactFilter",
    "Crowd",
    "Departs",
    "Describe",
    "Fidgets",
    "Gestures",
    "Habit",
    "Heeds",
    "Hitbox",
    "HoldsCrowd",
    "Limbs",
    "LongPress",
    "MadeOf",
    "OnGive",
    "OnPlace",
    "OnTurn",
    "Placement",
    "Regrows",
    "SlipsPast",
    "SpriteStyle",
]
