"""Timers: count down what `effects.later` and `effects.wait` have put off."""

from ecs_games.core.schedule.system import Phase, system
from ecs_games.core.world import World
from ecs_games.rules.effects.timers import Call, Timers


@system(Phase.INPUT, needs=Timers)
def run_timers(world: World) -> None:
    """Emit the events, and call the functions, whose time has come."""
    timers = world.resource(Timers)
    for timer in timers.pending:
        timer.ticks -= 1
    due = [timer.payload for timer in timers.pending if timer.ticks <= 0]
    timers.pending = [timer for timer in timers.pending if timer.ticks > 0]
    for payload in due:
        if isinstance(payload, Call):
            with world:
                payload.function(world, *payload.arguments, **payload.keywords)
        else:
            world.emit(payload)
