"""Spawners and shooters: entities that make others."""

from ecs_games.components import Player, Shooter, Spawner
from ecs_games.core import limits
from ecs_games.core.errors import GameError
from ecs_games.core.events import Signal
from ecs_games.core.schedule.system import Phase, SeveralPresses, system
from ecs_games.core.world import World
from ecs_games.rules.effects.spawning import place_at
from ecs_games.rules.firing import Firing
from ecs_games.systems.grid.presses import action_for, pressed_before_moving


@system(Phase.RULES, needs=Spawner)
def spawning(world: World) -> None:
    """Run spawners. Emit the signal `spawned`, about the spawner and what it made."""
    for entity, spawner in world.query(Spawner):
        spawner.waited += 1
        if spawner.waited >= world.ticks(spawner.every):
            spawner.waited = 0
            if spawner.chance == 1 or world.random.chance(spawner.chance):
                _spawn_from(world, entity, spawner, "spawned")


@system(Phase.RULES, needs=Shooter)
def shooting(world: World) -> None:
    """Run shooters. Emit the signal `shot`, about the shooter and what it made."""
    actions, early = (*world.controls.pressed, *world.controls.held), pressed_before_moving(world)
    for entity, shooter in world.query(Shooter):
        shooter.ready_in = max(shooter.ready_in - 1, 0)
        if actions and (action := _action_of(world, entity, shooter)) in actions and action not in early:
            _shoot(world, entity, shooter)


@system(Phase.INPUT, needs=Shooter, on=SeveralPresses)
def shoot_before_moving(world: World) -> None:
    """Run shooters for a press that came just ahead of a direction."""
    if early := pressed_before_moving(world):
        for entity, shooter in world.query(Shooter):
            # `shooting` counts `ready_in` down later in this tick, so 1 means ready, and 1 is added back.
            if _action_of(world, entity, shooter) in early and shooter.ready_in <= 1:
                shooter.ready_in = 0
                _shoot(world, entity, shooter)
                shooter.ready_in += 1


def _action_of(world: World, entity: int, shooter: Shooter) -> str:
    return action_for(world.find(entity, Player), shooter.action)


def _shoot(world: World, entity: int, shooter: Shooter) -> None:
    if not shooter.ready_in and _spawn_from(world, entity, shooter, "shot"):
        shooter.ready_in = world.ticks(shooter.every)


def _spawn_from(world: World, entity: int, maker: Spawner | Shooter, signal: str) -> bool:
    """Spawn the maker's kind unless it is at its `most`, and say whether anything was made."""
    if maker.most:
        maker.made = tuple(filter(world.exists, maker.made))
        if len(maker.made) >= maker.most:
            return False
    if len(world.entities.named(maker.kind)) >= limits.SPAWNED:
        raise GameError(
            f"the spawner of {maker.kind} runs away: there are {limits.SPAWNED:,} of them; "
            "set its `most`, or give them a lifetime"
        )
    made = place_at(Firing(world, entity), world.kinds[maker.kind], maker.at, "ahead" if maker.aims else None)
    maker.made += tuple(made) if maker.most else ()
    for each in made:
        world.emit(Signal(signal, entity, each))
    return bool(made)
