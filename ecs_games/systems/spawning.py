"""Spawners and shooters: entities that make others."""

from ecs_games.components import Player, Shooter, Spawner
from ecs_games.core import limits
from ecs_games.core.errors import GameError
from ecs_games.core.events import Signal
from ecs_games.core.schedule import Phase, system
from ecs_games.core.world import World
from ecs_games.rules.places import Firing, place_at


@system(Phase.RULES, needs=Spawner)
def spawning(world: World) -> None:
    """Run spawners. Emit the signal `spawned`, about the spawner and what it made."""
    for entity, spawner in world.query(Spawner):
        spawner.waited += 1
        if spawner.waited >= world.ticks(spawner.every):
            spawner.waited = 0
            if spawner.chance == 1 or world.random.chance(spawner.chance):
                _make(world, entity, spawner, "spawned")


@system(Phase.RULES, needs=Shooter)
def shooting(world: World) -> None:
    """Run shooters. Emit the signal `shot`, about the shooter and what it made."""
    controls = world.controls
    for entity, shooter in world.query(Shooter):
        shooter.ready_in = max(shooter.ready_in - 1, 0)
        player, action = world.find(entity, Player), shooter.action
        if player and player.number == 2 and not action.startswith("p2."):
            action = f"p2.{action}"
        wanted = action in controls.pressed or action in controls.held
        if wanted and not shooter.ready_in and _make(world, entity, shooter, "shot"):
            shooter.ready_in = world.ticks(shooter.every)


def _make(world: World, entity: int, maker: Spawner | Shooter, signal: str) -> bool:
    if maker.most:
        maker.made = tuple(filter(world.exists, maker.made))
        if len(maker.made) >= maker.most:
            return False
    if world.count(maker.kind) >= limits.SPAWNED:
        raise GameError(
            f"the spawner of {maker.kind} runs away: there are {limits.SPAWNED:,} of them; "
            "set its `most`, or give them a lifetime"
        )
    made = place_at(Firing(world, entity), maker.kind, maker.at, "ahead" if maker.aims else None)
    maker.made += tuple(made) if maker.most else ()
    for each in made:
        world.emit(Signal(signal, entity, each))
    return bool(made)
