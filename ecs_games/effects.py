"""A function for each effect of the rules, under the same name. A rule runs the same code.

Each takes the world, then the entities that it acts on, if any, and then its other arguments. `who` is an
entity, a list of them, a kind's name or a component's class, and an entity that has been removed is passed
over. Times are in seconds, or in turns where the clock counts those. For `remove` and `emit`, use
`world.despawn` and `world.emit`.
"""

from ecs_games.rules.effects.cues import burst, log, popup, say, shake, sound, tell
from ecs_games.rules.effects.gifts import give, take
from ecs_games.rules.effects.motion import move, stall, turn
from ecs_games.rules.effects.outcomes import lose, restart, win
from ecs_games.rules.effects.spawning import become, respawn, spawn
from ecs_games.rules.effects.timers import freeze, later, wait
from ecs_games.rules.effects.travel import go
from ecs_games.rules.effects.variables import limit
from ecs_games.rules.python_api import allow_cancel, cancel, run, settle
from ecs_games.systems.bodies.launching import launch
from ecs_games.systems.maze.homing import send_home
from ecs_games.systems.maze.moods import frighten
from ecs_games.systems.snake.trails import grow

__all__ = [
    "allow_cancel",
    "become",
    "burst",
    "cancel",
    "freeze",
    "frighten",
    "give",
    "go",
    "grow",
    "later",
    "launch",
    "limit",
    "log",
    "lose",
    "move",
    "popup",
    "respawn",
    "restart",
    "run",
    "say",
    "send_home",
    "settle",
    "shake",
    "sound",
    "spawn",
    "stall",
    "take",
    "tell",
    "turn",
    "wait",
    "win",
]
