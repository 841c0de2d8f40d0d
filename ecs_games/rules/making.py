"""Make an entity at a place, or make one anew: as another kind, or as itself at its start."""

from ecs_games.board.fitting import is_solid, obstacles
from ecs_games.board.floor import Limbs
from ecs_games.board.placing import may_be_put, note_if_crowded
from ecs_games.components import Direction, Kind, Position, Start, Velocity
from ecs_games.core.copying import duplicate
from ecs_games.core.events import Respawned
from ecs_games.core.hooks import Hook
from ecs_games.core.world import World
from ecs_games.rules.firing import Firing


class Regrows(Hook):
    """`(world, entity)` makes its limbs again, when it has been put back at its start."""

    sort = "regrows"


def place_at(firing: Firing, name: str, place: str, heading: str | Direction | None = None) -> list[int]:
    """Make an entity in each cell of a place. It may head `ahead` as `self` does, or `away` from `self`.

    What is not solid can be made anywhere, as a flame is on what it burns.
    """
    world, origin, made = firing.world, firing.cells("here"), []
    kind, concerned = world.kinds[name], (firing.entity, firing.other)
    for x, y in firing.cells(place, kind):
        cell, shot = (x, y), heading and origin and kind.find(Velocity)
        if shot and obstacles(world, kind, cell, despite=concerned[:1].__contains__):
            # A shot at point-blank range must bump the wall, and not begin beyond its face.
            cell = origin[0]
        if is_solid(world, kind) and not may_be_put(world, kind, cell, concerned):
            continue
        made.append(world.place(kind, x, y))
        world.get(made[-1], Position).cell = cell
        note_if_crowded(world, made[-1], only_solid=True)
        velocity = world.find(made[-1], Velocity)
        if velocity and heading == "away" and origin:
            dx, dy = x - origin[0][0], y - origin[0][1]
            velocity.heading = ((dx > 0) - (dx < 0), (dy > 0) - (dy < 0))
        elif velocity and heading:
            velocity.heading = firing.facing() if isinstance(heading, str) else heading
    return made


def remake(world: World, entity: int, kind: Kind) -> None:
    """It keeps its id."""
    for component in world.components(entity):
        if not isinstance(component, Position | Start):
            world.remove(entity, type(component))
    for component in (kind, *kind.components):
        world.add(entity, duplicate(component))
    for formula in kind.formulas:
        formula(world, entity)


def respawn_entity(world: World, entity: int) -> None:
    for limbs_of in Limbs.of(world, entity):
        for limb in list(limbs_of(world, entity)):
            world.despawn(limb)
    if kind := world.find(entity, Kind):
        remake(world, entity, kind)
    if start := world.find(entity, Start):
        world.get(entity, Position).cell = start.cell
        for regrow in Regrows.of(world, entity):
            regrow(world, entity)
    note_if_crowded(world, entity, only_solid=start is None)
    world.emit(Respawned(entity))
