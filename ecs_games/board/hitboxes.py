"""What general code knows of an entity that moves between the cells: that it does so, and where its box is."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ecs_games.components import Cell, Kind, Player, Position
from ecs_games.components.declare import declaration_of
from ecs_games.core.hooks import Hook
from ecs_games.core.world import World

_ROUNDING = 1e-6


class Box(NamedTuple):
    """Lengths are in cells. `x` and `y` are its centre, and the centre of the cell (3, 4) is at 3.0, 4.0."""

    x: float
    y: float
    width: float = 1.0
    height: float = 1.0
    vx: float = 0.0
    vy: float = 0.0
    angle: float = 0.0
    moved: tuple[float, float] = (0.0, 0.0)
    """How far it went in the last tick, for frames that fall between ticks."""
    touching: frozenset[int] | None = None
    """The entities that it overlaps. By default, those in its cell."""


class Hitbox(Hook):
    """`(component, cell)` gives the Box of an entity that has this component, and whose Position is `cell`."""

    sort = "hitbox"


def box_of(world: World, entity: int) -> Box | None:
    for holders, _ in Hitbox.answers(world):
        if entity in holders:
            return box_from(world, world.entities.components(entity))
    return None


def box_from(world: World, components: Mapping[type, Any]) -> Box | None:
    """The same from components alone, which may be those of a kind or of a removed entity."""
    for hook in world.pack.all(Hitbox):
        if hook.component in components:
            cell: Cell = components[Position].cell if Position in components else (0, 0)
            box: Box = hook.function(components[hook.component], cell)
            return box
    return None


def box_of_kind(world: World, kind: Kind) -> Box | None:
    return box_from(world, {type(component): component for component in kind.components})


def all_boxes(world: World) -> dict[int, Box]:
    entities = (entity for entity, _ in Hitbox.everywhere(world) if world.has(entity, Position))
    return {entity: box for entity in entities if (box := box_of(world, entity))}


def entities_over(world: World, cell: Cell) -> list[int]:
    """Those in a cell, and those whose box overlaps it, oldest first."""
    boxed = (entity for entity, _ in Hitbox.everywhere(world) if lies_over(world, entity, cell))
    return sorted({*world.at(*cell), *boxed})


def lies_over(world: World, entity: int, cell: Cell) -> bool:
    """Whether it is in a cell, or its box overlaps that. One that only lies beside the cell does not."""
    if entity in world.at(*cell):
        return True
    box = box_of(world, entity) if world.has(entity, Position) else None
    return (
        box is not None
        and abs(box.x - cell[0]) < (box.width + 1) / 2 - _ROUNDING
        and abs(box.y - cell[1]) < (box.height + 1) / 2 - _ROUNDING
    )


def moves_freely(world: World, entity: int) -> bool:
    """Whether it has a component declared with `moves=True`, and so does not go by steps."""
    return any(world.has(entity, each) for each in world.entities.moving_types)


def kind_moves_freely(kind: Kind) -> bool:
    declarations = (declaration_of(type(component)) for component in kind.components)
    return any(declaration and declaration.moves for declaration in declarations)


def player_moves_freely(world: World) -> bool:
    """Such a player goes only while a key is held, so scripts and agents hold keys and do not tap them."""
    return any(world.query(Player, each) for each in world.entities.moving_types)
