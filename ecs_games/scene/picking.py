"""What the pointer is on."""

from ecs_games.board.hitboxes import entities_over
from ecs_games.components import Cell
from ecs_games.core.world import World
from ecs_games.rules.rulebook import ANYTHING
from ecs_games.scene.poses import layer_of, look_of
from ecs_games.scene.scenery import is_dynamic


def on_top(world: World, cell: Cell, selector: str = ANYTHING) -> int | None:
    """Of the entities over a cell that fit the selector, the one that is drawn last."""
    there = entities_over(world, cell)
    if selector != ANYTHING:
        there = [entity for entity in there if world.matches(entity, selector)]
    if len(there) < 2:
        return there[0] if there else None
    # A replay does not say where the pointer hovered, so a look that depends on that must not count.
    pointer, world.controls.pointer = world.controls.pointer, None
    try:
        return max(there, key=lambda entity: _drawing_order(world, entity))
    finally:
        world.controls.pointer = pointer


def _drawing_order(world: World, entity: int) -> tuple[int, bool, int]:
    look, _ = look_of(world, entity)
    if look is None:
        return -1, False, entity
    return layer_of(world, look, entity), is_dynamic(world, entity, look), entity
