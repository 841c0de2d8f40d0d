"""Where a moving entity is drawn, on its way from one cell to the next."""

from ecs_games.board.contacts import sharing_a_cell
from ecs_games.board.fitting import edge_rule
from ecs_games.board.heading import offset
from ecs_games.board.hitboxes import Box, box_of
from ecs_games.board.stepping import can_step
from ecs_games.components import CELL, STILL, Carrier, Position, Velocity
from ecs_games.core.world import World


def shift_of(world: World, entity: int, box: Box | None) -> tuple[float, float]:
    """How far from the middle of its cell it has got, by itself and on whatever carries it."""
    dx, dy = _own_shift(world, entity, box)
    if world.entities.having(Carrier) and not world.has(entity, Carrier):
        for other in sharing_a_cell(world, entity):
            if (carrier := world.find(other, Carrier)) and world.matches(entity, carrier.of):
                across, down = _own_shift(world, other, box_of(world, other))
                return dx + across, dy + down
    return dx, dy


def _own_shift(world: World, entity: int, box: Box | None) -> tuple[float, float]:
    if box:
        position = world.get(entity, Position)
        return box.x - position.x, box.y - position.y
    velocity = world.find(entity, Velocity)
    if velocity is None or world.rate == 1 or velocity.motion == "jump" or velocity.heading == STILL:
        return 0.0, 0.0
    if velocity.motion == "slide":
        behind = still_to_slide(world, velocity)
        return -velocity.last[0] * behind, -velocity.last[1] * behind
    stopped = not can_step(world, entity, velocity.heading)
    x, y = offset(velocity, stopped and edge_rule(world, entity) != "remove")
    return x / CELL, y / CELL


def still_to_slide(world: World, velocity: Velocity) -> float:
    """The part of a cell still to go. An entity that slides has stepped already, and is drawn catching up."""
    in_play = world.status == "playing" and not world.schedule.frozen
    return 1 - velocity.progress / CELL if velocity.sliding and in_play else 0.0
