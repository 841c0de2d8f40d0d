"""Dropping: the player hurries a falling piece."""

from ecs_games.board.hard_drop import hard_drop
from ecs_games.board.heading import stride
from ecs_games.components import CELL, DOWN, Droppable, Piece, Position, Velocity
from ecs_games.core.events import Moved, Signal
from ecs_games.core.schedule.system import Phase, system
from ecs_games.core.world import World
from ecs_games.systems.grid.presses import Gestures, Heeds


# It runs after movement, so that a shift and a drop in one tick happen in that order.
@system(Phase.MOVE, needs=Droppable, before="carrying")
def dropping(world: World) -> None:
    """Soft and hard drops. Emit the signal `dropped` for a hard one."""
    pressed, held = world.controls.pressed, world.controls.held
    hard = "drop" in pressed
    if not (hard or "down" in pressed or "down" in held):
        return
    for entity, _, velocity, drop in world.query(Position, Velocity, Droppable):
        if hard:
            rows, points = world.board.height + world.space.edges.headroom, drop.hard_points
            if piece := world.find(entity, Piece):
                piece.slammed = True
            world.emit(Signal("dropped"))
        else:
            # A tap is a whole row, since a terminal cannot tell that a key is held.
            tapped = "down" in pressed
            progress = (
                CELL if tapped else velocity.progress + stride(velocity.speed * (drop.soft - 1), world.rate)
            )
            rows, velocity.progress = divmod(progress, CELL)
            points = drop.soft_points
            fallen = [step for step in world.events(Moved) if step.entity == entity and step.direction == DOWN]
            world.variables["score"] += points * len(fallen)
        if rows:
            rows = hard_drop(world, entity, rows)
            world.variables["score"] += points * rows


@Heeds.on(Droppable)
def drop_keys(droppable: Droppable) -> dict[str, str]:
    return {"down": "soft drop", "drop": "hard drop"}


@Gestures.on(Droppable)
def drop_gestures(droppable: Droppable) -> dict[str, str]:
    return {"drag down": "down", "flick down": "drop"}
