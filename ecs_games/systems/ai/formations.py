"""Formations: march side to side as one, and shift at each end."""

from ecs_games.board.heading import choose_later, turn
from ecs_games.board.pushing import plan_step
from ecs_games.components import Cell, Formation, Position, Velocity
from ecs_games.components.values import opposite
from ecs_games.core.schedule.system import Phase, system
from ecs_games.core.world import World


@system(Phase.THINK, needs=Formation, each_cell=True)
def march(world: World) -> None:
    """Shift and turn a formation that has reached its end."""
    members = world.query(Position, Velocity, Formation)
    for group in sorted({formation.group for _, _, velocity, formation in members if velocity.arrived}):
        marchers = [row for row in members if row[3].group == group]
        at_end = any(
            _is_blocked(world, entity, position.cell, velocity) for entity, position, velocity, _ in marchers
        )
        for _, _, velocity, formation in marchers:
            choose_later(velocity)
            if formation.resume is not None:
                # The shift is done, so march back the other way.
                turn(velocity, formation.resume)
                formation.resume = None
            elif at_end and any(formation.shift):
                formation.resume = opposite(velocity.heading)
                turn(velocity, formation.shift)
            elif at_end:
                turn(velocity, opposite(velocity.heading))


def _is_blocked(world: World, entity: int, cell: Cell, velocity: Velocity) -> bool:
    """Other members of a formation do not count, since they move too."""
    return not all(
        world.has(other, Formation) for other in plan_step(world, entity, cell, velocity.heading).stops
    )
