"""Collision: once all have moved, report who has met whom. The game's rules say what a meeting means.

It reads Position, Collider and the Moved events. It writes no component, and emits Touched.
Walls are not its work: `board.step` has already kept movers out of solids.
"""

from ecs_games.board.contacts import in_order, passing_through, trading_places
from ecs_games.components import Collider, Position
from ecs_games.core.events import Moved, Touched
from ecs_games.core.schedule.system import Phase, system
from ecs_games.core.world import World


@system(Phase.COLLIDE, while_frozen=True, each_cell=True)
def collision(world: World) -> None:
    """Emit one Touched for each pair that has come to share a cell, or has passed through each other."""
    # Nothing meets during a freeze. Afterwards, only the cells in which things ended up count.
    if not world.space.arrivals or world.schedule.frozen:
        return

    # Only one that has just come to a cell can have met anything new.
    arrivals, met = world.space.take_arrivals(), []
    if world.space.has_shared_cells:
        for entity, position in world.query(Position, among=arrivals):
            # An entity fills one cell, unless its Collider covers more.
            for x, y in world.space.covered.get(entity) or [position.cell]:
                for other in world.at(x, y):
                    if other != entity:
                        met.append((entity, other))

    # Two that swap cells, or a fast one that crosses another's cell, never end a tick in one place.
    steps = world.events(Moved)
    if len(steps) > 1:
        for pair in trading_places(world, steps):
            if all(collider.swaps for _, collider in world.query(Collider, among=pair)):
                met.append(pair)
        met += passing_through(world, steps)

    if met:
        for first, second in in_order(world, met):
            world.emit(Touched(first, second))
