"""Collision: once all have moved, report who has met whom. The rules say what that means."""

from ecs_games.board.contacts import are_joined, passing_through, sharing_a_cell, take_arrivals, trading_places
from ecs_games.core.events import Moved, Touched
from ecs_games.core.system import Phase, system
from ecs_games.core.world import World


@system(Phase.COLLIDE, while_frozen=True)
def collision(world: World) -> None:
    """Emit one Touched for each pair that has come to share a cell, or has passed through each other."""
    # In a freeze, steps go by unheard, and only where they have led counts afterwards.
    if world.frozen or not (arrivals := take_arrivals(world)):
        return
    met = [(entity, other) for entity in arrivals for other in sharing_a_cell(world, entity)]
    steps = world.events(Moved)
    if len(steps) > 1:
        met += trading_places(world, steps) + passing_through(world, steps)
    for first, second in sorted({(min(pair), max(pair)) for pair in met}):
        if not are_joined(world, first, second):
            world.emit(Touched(first, second))
