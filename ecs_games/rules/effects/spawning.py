"""The effects that make entities, change their kind, and put them back at their start."""

from typing import Literal

from ecs_games.board.angles import sign
from ecs_games.board.fitting import is_solid, next_cell
from ecs_games.board.floor import Limbs
from ecs_games.board.hitboxes import moves_freely
from ecs_games.board.placing import may_be_put, note_if_crowded
from ecs_games.components import Cell, Direction, Given, Kind, Player, Position, Start, Velocity
from ecs_games.components.travel import OnThreshold
from ecs_games.components.values import DIRECTIONS
from ecs_games.core.events import Launched, Respawned
from ecs_games.core.hooks import Hook
from ecs_games.core.state.copying import duplicate
from ecs_games.core.world import World
from ecs_games.rules.ages import note_rebirth
from ecs_games.rules.effects.arguments import (
    Location,
    Targets,
    cells_of,
    checked_place,
    entities_of,
    kind_of,
    names_entities,
    way_of,
)
from ecs_games.rules.effects.gifts import give_component, instance_given
from ecs_games.rules.effects.places import cells_for
from ecs_games.rules.effects.travel import Atlas
from ecs_games.rules.firing import Firing
from ecs_games.rules.hooks import OnPlace, Placement


class Regrows(Hook):
    """`(world, entity)` makes the entity's limbs again after it has respawned."""

    sort = "regrows"


def spawn(
    world: World,
    kind: str | Kind,
    at: Location = "here",
    *,
    by: int | None = None,
    heading: Literal["ahead", "away"] | Direction | None = None,
) -> list[int]:
    """Make an entity in each cell of a place, and return those that were made.

    A solid is made only where it fits.

    `by` is the maker: `"here"` and `"ahead"` are taken from it, and a body starts exactly where it is.
    Unlike `world.place`, this knows places such as `"random"`, and can aim a shot.
    """
    made, way = kind_of(world, kind), heading and way_of(heading, "ahead", "away")
    places = cells_of(world, at) if names_entities(at) else [checked_place(world, at, by)]
    return [entity for place in places for entity in place_at(Firing(world, by), made, place, way)]


def become(world: World, who: Targets, kind: str | Kind) -> None:
    """Change entities into another kind where they stand. Each keeps its number."""
    new_kind = kind_of(world, kind)
    for entity in entities_of(world, who):
        placement = Placement("become", dict(world.entities.components(entity)))
        remake(world, entity, new_kind)
        note_rebirth(world, entity)
        for on_place in OnPlace.of(world, entity):
            on_place(world, entity, placement)
        note_if_crowded(world, entity, only_solid=True)


def respawn(world: World, who: Targets) -> None:
    """Put entities back where they started, with only their kind's components."""
    for entity in entities_of(world, who):
        # A limb is removed when its owner respawns.
        if world.exists(entity):
            respawn_entity(world, entity)


def place_at(
    firing: Firing, kind: Kind, place: str | type | Cell, heading: str | Direction | None = None
) -> list[int]:
    """Make an entity in each cell of a place. It may head `ahead` as `self` does, or `away` from `self`.

    An entity that is not solid can be made anywhere, such as a flame on a crate.
    """
    world, made = firing.world, []
    origin = next(iter(firing.cells("here")), None)
    is_mover, concerned = kind.find(Velocity) is not None, (firing.entity, firing.other)
    for target in cells_for(firing, kind, place):
        # A shot at point-blank range must bump the wall, and not begin beyond its face.
        hits_wall = heading and is_mover and not may_be_put(world, kind, target, [firing.entity])
        cell = origin if origin and hits_wall else target
        if is_solid(world, kind) and not may_be_put(world, kind, cell, concerned):
            continue
        made.append(entity := world.place(kind, *target))
        if cell != target:
            world.get(entity, Position).cell = cell
        note_if_crowded(world, entity, only_solid=True)
        way = _heading(firing, heading, origin, target) if is_mover and heading else None
        if way:
            world.get(entity, Velocity).heading = way
        for on_place in OnPlace.of(world, entity):
            on_place(world, entity, Placement("spawn", firing.bound("self").components, firing.entity, way))
        if is_mover and cell != origin and len(world.at(*cell)) > 1 and not moves_freely(world, entity):
            world.emit(Launched(entity))
    return made


def _heading(firing: Firing, heading: str | Direction, origin: Cell | None, target: Cell) -> Direction:
    if not isinstance(heading, str):
        return heading
    if heading == "ahead" or origin is None:
        return firing.facing()
    dx, dy = target[0] - origin[0], target[1] - origin[1]
    straight = sign(dx), sign(dy)
    # On a board that wraps, the next cell may be at the far side.
    ways = (way for way in (straight, *DIRECTIONS.values()) if next_cell(firing.world, origin, way) == target)
    return next(ways, straight)


def remake(world: World, entity: int, kind: Kind) -> None:
    """Replace its components with a kind's. It keeps its number, position and start."""
    for component_type in list(world.entities.components(entity)):
        if component_type not in (Position, Start):
            world.remove(entity, component_type)
    world.entities.add(entity, {type(each): duplicate(each) for each in (kind, *kind.components)})
    for formula in kind.formulas:
        formula(world, entity)


def respawn_entity(world: World, entity: int) -> None:
    for limbs_of in Limbs.of(world, entity):
        for limb in list(limbs_of(world, entity)):
            world.despawn(limb)
    atlas = world.resources.find(Atlas) if world.has(entity, Player) else None
    given = world.find(entity, Given) or Given()
    if kind := world.find(entity, Kind):
        remake(world, entity, kind)
    # In a level that is remembered, a key that was picked up does not come back, so the player keeps it.
    for gift in given.since if atlas and atlas.remembers else ():
        if gift not in given.ticks_left:
            give_component(world, entity, gift, instance=instance_given(world, given, gift))
    if start := world.find(entity, Start):
        world.get(entity, Position).cell = start.cell
        for regrow in Regrows.of(world, entity):
            regrow(world, entity)
    if atlas and atlas.is_one_world:
        # Its start may be the door that it came in by.
        world.add(entity, OnThreshold())
        world.space.arrivals.discard(entity)
    note_if_crowded(world, entity, only_solid=start is None)
    world.emit(Respawned(entity))
