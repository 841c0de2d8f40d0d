"""Lifetimes: remove an entity when its time is up."""

from ecs_games.components import Lifetime
from ecs_games.core.events import Signal
from ecs_games.core.schedule.system import Phase, Restructured, system
from ecs_games.core.world import World


@system(Phase.RULES, needs=Lifetime)
def grow_old(world: World) -> None:
    """Count lifetimes down. Emit the signal `expired` about each that ends, before it is removed."""
    for entity, lifetime in world.query(Lifetime):
        if lifetime.left is None:
            extra = world.random.below(world.ticks(lifetime.spread) + 1) if lifetime.spread else 0
            lifetime.left = max(world.ticks(lifetime.seconds) + extra, 1)
        lifetime.left -= 1
        if lifetime.left == 0:
            world.emit(Signal("expired", entity))


@system(Phase.RULES, needs=Lifetime, on=(Signal, Restructured), last=True)
def expire(world: World) -> None:
    """Remove what has expired."""
    for entity, lifetime in world.query(Lifetime):
        if lifetime.has_expired:
            world.despawn(entity)
