"""Collision: once all have moved, report who has met whom."""

from ecs_games.components import Cell, Collider, Position
from ecs_games.core.events import Moved, Touched
from ecs_games.core.schedule import Phase, system
from ecs_games.core.world import World


@system(Phase.COLLIDE)
def collision(world: World) -> None:
    """Emit one Touched for each pair that has come to share a cell, or has passed through each other."""
    arrivals = world.space.arrivals
    if not arrivals:
        return
    occupants = world.space.occupants
    met: list[tuple[int, int]] = []
    for entity in arrivals:
        x, y = world.get(entity, Position).cell
        collider = world.space.bodies.get(entity)
        for dx, dy in collider.cells if collider else ((0, 0),):
            there = occupants[x + dx, y + dy]
            if len(there) > 1:
                met += [
                    (entity, other) if entity < other else (other, entity) for other in there if other != entity
                ]
    steps = world.events(Moved)
    if len(steps) > 1:
        met += _met_on_the_way(world, steps)
    arrivals.clear()
    for first, second in sorted(set(met)) if len(met) > 1 else met:
        world.emit(Touched(first, second))


def _met_on_the_way(world: World, steps: list[Moved]) -> list[tuple[int, int]]:
    met = []
    taken: dict[tuple[Cell, Cell], list[int]] = {}
    walkers = set()
    for step in steps:
        entity = step.entity
        others = [other for other in taken.get((step.end, step.start), ()) if _swaps(world, entity, other)]
        if entity in walkers:
            # A second step in one tick: it went through this cell without stopping.
            others += [other for other in world.at(*step.start) if other not in world.space.arrivals]
        met += [(min(entity, other), max(entity, other)) for other in others if other != entity]
        taken.setdefault((step.start, step.end), []).append(entity)
        walkers.add(entity)
    return met


def _swaps(world: World, *entities: int) -> bool:
    return all(collider is None or collider.swaps for collider in (world.find(e, Collider) for e in entities))
