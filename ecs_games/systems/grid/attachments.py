"""Attachments: one entity keeps its place beside another."""

from ecs_games.board.proximity import nearest
from ecs_games.components import Attached, Edge, Position
from ecs_games.core.schedule.system import Phase, Restructured, Shifted, system
from ecs_games.core.world import World


@system(Phase.MOVE, needs=Attached, on=(Shifted, Restructured), while_frozen=True, last=True, each_cell=True)
def follow_holders(world: World) -> None:
    """Bring each entity that is `attached` along with its holder."""
    placed: set[int] = set()
    for entity, _, _ in world.query(Position, Attached):
        chain = []
        while entity not in placed and world.has(entity, Attached) and world.has(entity, Position):
            placed.add(entity)
            chain.append(entity)
            entity = _holder_of(world, entity) or entity
        # A holder goes first, so that a chain moves as one.
        for link in reversed(chain):
            _follow(world, link)


@system(Phase.START, needs=Attached, last=True)
def find_holders(world: World) -> None:
    """Attach things as they are drawn in the level."""
    follow_holders.function(world)


@system(Phase.THINK, needs=Attached, on=Restructured, while_frozen=True, last=True)
def take_hold(world: World) -> None:
    """Find the holder of each newly attached entity, before the holder moves."""
    follow_holders.function(world)


@system(Phase.RULES, needs=Attached, on=(Shifted, Restructured), while_frozen=True, last=True)
def catch_up_with_holders(world: World) -> None:
    """Bring along what is attached to anything that the rules have made or moved."""
    follow_holders.function(world)


def _holder_of(world: World, entity: int) -> int | None:
    """A name in `attached.to` is replaced by the nearest entity that matches it, once there is one."""
    attached = world.get(entity, Attached)
    if not isinstance(attached.to, int):
        attached.to = nearest(world, world.get(entity, Position).cell, attached.to, but=entity) or attached.to
    return attached.to if isinstance(attached.to, int) else None


def _follow(world: World, entity: int) -> None:
    """Keep its offset from its holder, or remove it if the holder is gone."""
    attached = world.find(entity, Attached)
    if attached is None or not isinstance(attached.to, int):
        return
    position, holder = world.get(entity, Position), world.find(attached.to, Position)
    if not world.exists(attached.to):
        world.despawn(entity)
    elif holder is not None:
        dx, dy = attached.offset = attached.offset or (position.x - holder.x, position.y - holder.y)
        [position.cell] = world.space.wrap([(holder.x + dx, holder.y + dy)], world.find(attached.to, Edge))
