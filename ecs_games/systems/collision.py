"""Collision: once all have moved, report who has met whom. The rules say what that means."""

from ecs_games.board.contacts import in_order, meetings_of_arrivals, passing_through, trading_places
from ecs_games.core.events import Moved, Touched
from ecs_games.core.schedule.system import Phase, Restructured, Shifted, system
from ecs_games.core.world import World


@system(Phase.COLLIDE, on=(Shifted, Restructured), while_frozen=True, each_cell=True)
def collision(world: World) -> None:
    """Emit one Touched for each pair that has come to share a cell, or has passed through each other."""
    if world.schedule.frozen:
        # Steps in a freeze go by unheard, and only where they have led counts afterwards.
        world.schedule.stay_awake()
        return
    met = meetings_of_arrivals(world)
    steps = world.events(Moved)
    if len(steps) > 1:
        met += trading_places(world, steps) + passing_through(world, steps)
    for first, second in in_order(world, met) if met else ():
        world.emit(Touched(first, second))
