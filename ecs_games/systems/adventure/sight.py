"""Sight: add what the players see to their map."""

from ecs_games.board.sight import players_view
from ecs_games.components import Attached, Cell, Hidden, Kind, Seen, Sight, Velocity
from ecs_games.components.sight import Impression
from ecs_games.core.schedule.system import Phase, Restructured, Shifted, system
from ecs_games.core.world import World
from ecs_games.scene.poses import layer_of, look_of


@system(Phase.INPUT, needs=Sight, on=(Shifted, Restructured), while_frozen=True)
def remember_sights(world: World) -> None:
    """Note what lies in each cell that a player sees, before anything moves."""
    view = players_view(world)
    if view is None:
        return
    rows = list(world.resource(Seen).rows) or [{} for _ in range(world.board.height)]
    for x, y in sorted(view):
        if (contents := _impressions(world, (x, y))) != rows[y].get(x):
            rows[y] = rows[y] | {x: contents}
    seen = Seen(tuple(rows), view)
    # Setting a resource wakes this system again, so set it only when it has changed.
    if seen != world.resource(Seen):
        world.set_resource(seen)


def _impressions(world: World, cell: Cell) -> tuple[Impression, ...]:
    """What the map remembers of a cell. It leaves out what moves or is hidden."""
    found = []
    for entity in world.at(*cell):
        if not any(world.has(entity, each) for each in (Velocity, Attached, Hidden)):
            kind, (look, _) = world.find(entity, Kind), look_of(world, entity)
            found.append(
                Impression(kind.name if kind else "", look, layer_of(world, look, entity) if look else 0)
            )
    return tuple(found)
