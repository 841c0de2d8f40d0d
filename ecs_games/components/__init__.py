"""Components and resources: data, with no behaviour."""

from ecs_games.components.blocks import (
    Block,
    Clearing,
    Dealer,
    Droppable,
    Matches,
    Piece,
    Rotatable,
    Rows,
    Stacker,
)
from ecs_games.components.board import Board, Controls, Edges
from ecs_games.components.control import AI, Forager, Player
from ecs_games.components.declare import component, declaration_of, resource, state
from ecs_games.components.kind import Kind, Start
from ecs_games.components.life import Automaton
from ecs_games.components.lifecycle import Given, Lifetime, Shooter, Spawner
from ecs_games.components.look import Banner, Drawing, Gallery, Hidden, Hud, Look, Looks, Tumbling
from ecs_games.components.maze import (
    Angry,
    Eaten,
    Elroy,
    Flashing,
    Fright,
    Frightened,
    Furious,
    Hunter,
    Indoors,
    InTunnel,
    Landmarks,
    Leaving,
    Maze,
    Release,
    Resident,
    Waiting,
    Waves,
)
from ecs_games.components.motion import (
    CELL,
    Carrier,
    Collider,
    Edge,
    Falling,
    Falls,
    Formation,
    Pace,
    Portal,
    Pushable,
    Pusher,
    Restless,
    Speeds,
    Trail,
    Velocity,
)
from ecs_games.components.position import Position
from ecs_games.components.values import COMPASS, DOWN, LEFT, RIGHT, STILL, UP, Cell, Direction

__all__ = [
    "AI",
    "CELL",
    "COMPASS",
    "DOWN",
    "LEFT",
    "RIGHT",
    "STILL",
    "UP",
    "Angry",
    "Automaton",
    "Banner",
    "Block",
    "Board",
    "Carrier",
    "Cell",
    "Clearing",
    "Collider",
    "Controls",
    "Dealer",
    "Direction",
    "Drawing",
    "Droppable",
    "Eaten",
    "Edge",
    "Edges",
    "Elroy",
    "Falling",
    "Falls",
    "Flashing",
    "Forager",
    "Formation",
    "Fright",
    "Frightened",
    "Furious",
    "Gallery",
    "Given",
    "Hidden",
    "Hud",
    "Hunter",
    "InTunnel",
    "Indoors",
    "Kind",
    "Landmarks",
    "Leaving",
    "Lifetime",
    "Look",
    "Looks",
    "Matches",
    "Maze",
    "Pace",
    "Piece",
    "Player",
    "Portal",
    "Position",
    "Pushable",
    "Pusher",
    "Release",
    "Resident",
    "Restless",
    "Rotatable",
    "Rows",
    "Shooter",
    "Spawner",
    "Speeds",
    "Stacker",
    "Start",
    "Trail",
    "Tumbling",
    "Velocity",
    "Waiting",
    "Waves",
    "component",
    "resource",
    "state",
]

_DECLARED = [(declared, each) for name in __all__ if (declared := declaration_of(each := globals()[name]))]
BUILT_IN: dict[str, type] = {declared.name: each for declared, each in _DECLARED if not declared.is_resource}
BUILT_IN_RESOURCES: dict[str, type] = {
    declared.name: each
    for declared, each in _DECLARED
    if declared.is_resource and each not in (Banner, Gallery)
}
