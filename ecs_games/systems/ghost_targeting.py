"""GhostTargeting: choose the cell that each hunter heads for.

It reads each ghost's Position, Velocity and Hunter, and its prey's Position and heading. It writes only
`AI.target`. Steering then turns the ghost towards that cell, and Movement takes it there.
"""

from ecs_games.board.heading import facing
from ecs_games.board.proximity import distance_squared, nearest
from ecs_games.components import AI, STILL, UP, Angry, Cell, Hunter, Position, Velocity, Waves
from ecs_games.core.schedule.system import Phase, system
from ecs_games.core.world import World
from ecs_games.systems.ai.aims import own_aim


@system(Phase.THINK, needs=Hunter, each_cell=True, before="steering")
def ghost_targeting(world: World) -> None:
    """Write each hunter's `ai.target` as it enters a cell."""
    for ghost, position, velocity, ai, hunter in world.query(Position, Velocity, AI, Hunter):
        # A ghost chooses once in each cell, as it comes in.
        if not velocity.arrived:
            continue
        # One that plans ahead is choosing for the cell that it is about to enter.
        dx, dy = ai.plan or STILL
        cell = (position.x + dx, position.y + dy)
        prey = None if _is_scattering(world, ghost) else nearest(world, cell, ai.of, but=ghost)
        if prey is None or distance_squared(cell, world.get(prey, Position).cell) < hunter.shy**2:
            # Clyde is the shy one: near his prey, he makes for his corner.
            ai.target = corner_of(world, hunter)
        elif hunter.aim:
            ai.target = own_aim(world, hunter.aim, ghost, prey)
        else:
            ai.target = _cut_off(world, ghost, hunter, cell, prey)


def _is_scattering(world: World, ghost: int) -> bool:
    waves = world.resources.find(Waves)
    return waves is not None and waves.scattering and not world.has(ghost, Angry)


def _cut_off(world: World, ghost: int, hunter: Hunter, cell: Cell, prey: int) -> Cell:
    """Blinky aims at the prey, and Pinky `ahead` of it. Inky doubles the line from his `partner` to there."""
    x, y = world.get(prey, Position).cell
    if hunter.ahead and (velocity := world.find(prey, Velocity)):
        dx, dy = facing(velocity)
        if hunter.overflow and (dx, dy) == UP:
            # The arcade adds x and y as one 16-bit number, so "up" also shifts left.
            dx = -1
        x, y = x + dx * hunter.ahead, y + dy * hunter.ahead
    if hunter.partner and (partner := nearest(world, cell, hunter.partner, but=ghost)):
        behind = world.get(partner, Position)
        return 2 * x - behind.x, 2 * y - behind.y
    return x, y


def corner_of(world: World, hunter: Hunter) -> Cell:
    """The arcade's corners, which lie off the board so that a ghost circles and never arrives."""
    if not isinstance(hunter.corner, str):
        return hunter.corner
    width, height = world.board.width, world.board.height
    if hunter.corner.startswith("top"):
        return (2 if hunter.corner.endswith("left") else width - 3), -4
    return (0 if hunter.corner.endswith("left") else width - 1), height
