"""GhostTargeting: choose the cell that each hunter heads for. Steering does the turning."""

from ecs_games.board.heading import facing
from ecs_games.components import AI, STILL, UP, Angry, Cell, Hunter, Position, Velocity, Waves
from ecs_games.core.schedule import Phase, system
from ecs_games.core.world import World
from ecs_games.systems.steering import nearest


@system(Phase.THINK, needs=Hunter)
def ghost_targeting(world: World) -> None:
    """Write each hunter's `ai.target` as it enters a cell."""
    for entity, position, velocity, ai, hunter in world.query(Position, Velocity, AI, Hunter):
        if not velocity.arrived:
            continue
        waves = world.find_resource(Waves)
        if waves and waves.scattering and not world.has(entity, Angry):
            ai.target = corner_of(world, hunter)
        else:
            # One that plans ahead is choosing for the cell that it is about to enter.
            dx, dy = ai.plan or STILL
            ai.target = _hunt(world, (position.x + dx, position.y + dy), ai, hunter)


def corner_of(world: World, hunter: Hunter) -> Cell:
    """The arcade's corners, which lie off the board so that a ghost circles and never arrives."""
    if not isinstance(hunter.corner, str):
        return hunter.corner
    width, height = world.board.width, world.board.height
    if hunter.corner.startswith("top"):
        return (2 if hunter.corner.endswith("left") else width - 3), -4
    return (0 if hunter.corner.endswith("left") else width - 1), height


def _hunt(world: World, cell: Cell, ai: AI, hunter: Hunter) -> Cell:
    closest: tuple[int, int, Position] | None = None
    for other in world.members(ai.of):
        if position := world.find(other, Position):
            found = ((position.x - cell[0]) ** 2 + (position.y - cell[1]) ** 2, other, position)
            closest = found if closest is None or found < closest else closest
    if closest is None or closest[0] < hunter.shy**2:
        return corner_of(world, hunter)
    _, prey, position = closest
    x, y = position.cell
    if hunter.ahead and (velocity := world.find(prey, Velocity)):
        dx, dy = facing(velocity)
        if hunter.overflow and (dx, dy) == UP:
            # The arcade adds x and y as one 16-bit number, so "up" also shifts left.
            dx = -1
        x, y = x + dx * hunter.ahead, y + dy * hunter.ahead
    if hunter.partner and (partner := nearest(world, cell, hunter.partner)):
        return 2 * x - partner[0], 2 * y - partner[1]
    return x, y
