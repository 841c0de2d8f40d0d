"""Support: what holds up something that `falls`, or that has gravity."""

from ecs_games.board.fitting import EDGE, edge_rule, probe_step
from ecs_games.board.hitboxes import moves_freely
from ecs_games.components import AI, DOWN, Cell, Falls, Ladder, Ledge, Player, Position
from ecs_games.core.world import World


def supports(world: World, entity: int) -> list[int]:
    """The solids and ledges right under it, a ladder that it holds, and an edge that does not remove it."""
    cell = world.get(entity, Position).cell
    below, under = probe_step(world, entity, cell, DOWN)
    found = [each for each in under if each != EDGE or edge_rule(world, entity) != "remove"]
    if not found and below != cell and (ledge := ledge_at(world, below)):
        return [ledge]
    return found or (
        list(world.at(*cell, Ladder)) if world.entities.having(Ladder) and _climbs(world, entity) else []
    )


def ledge_at(world: World, cell: Cell) -> int | None:
    """A ledge that stays put, or the top of a ladder."""
    for entity in world.at(*cell):
        if world.has(entity, Ledge) and not moves_freely(world, entity):
            return entity
        if world.has(entity, Ladder) and not world.at(cell[0], cell[1] - 1, Ladder):
            return entity
    return None


def _climbs(world: World, entity: int) -> bool:
    return world.has(entity, Player) or world.has(entity, AI)


def has_nothing_to_climb(world: World, entity: int) -> bool:
    """A player or an AI that `falls` can go up only from something. Whatever else goes up was thrown."""
    return world.has(entity, Falls) and _climbs(world, entity) and not supports(world, entity)
