"""Make an entity anew, as another kind or as itself at its start. It keeps its id."""

from ecs_games.components import Kind, Position, Start, Trail
from ecs_games.core.copying import duplicate
from ecs_games.core.events import Respawned
from ecs_games.core.world import World
from ecs_games.systems.snake.trails import lay_trail


def remake(world: World, entity: int, kind: Kind) -> None:
    for component in world.components(entity):
        if not isinstance(component, Position | Start):
            world.remove(entity, type(component))
    for component in (kind, *kind.components):
        world.add(entity, duplicate(component))


def respawn_entity(world: World, entity: int) -> None:
    if trail := world.find(entity, Trail):
        for segment in trail.segments:
            world.despawn(segment)
    if kind := world.find(entity, Kind):
        remake(world, entity, kind)
    if start := world.find(entity, Start):
        world.get(entity, Position).cell = start.cell
        if trail := world.find(entity, Trail):
            lay_trail(world, trail, start.trail)
    world.emit(Respawned(entity))
