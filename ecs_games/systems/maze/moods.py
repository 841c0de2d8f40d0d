"""Moods: the turns of scatter and chase, and the fright that interrupts them."""

from ecs_games.components import AI, Eaten, Flashing, Fright, Frightened, Hunter, Player, Waves
from ecs_games.core.events import Respawned
from ecs_games.core.schedule.system import Phase, system
from ecs_games.core.world import World
from ecs_games.rules.effects.arguments import Targets, entities_of, ticks_of
from ecs_games.rules.effects.gifts import set_tag


@system(Phase.THINK, needs=Waves, before="steering")
def scatter_and_chase(world: World) -> None:
    """Change between scatter and chase, and turn the hunters back."""
    waves = world.resource(Waves)
    if waves.turn == len(waves.seconds) or ((fright := world.resources.find(Fright)) and fright.left):
        return
    if waves.elapsed >= waves.seconds[waves.turn] * world.rate - 0.5:
        waves.turn, waves.elapsed = waves.turn + 1, 0
        for entity, ai, _ in world.query(AI, Hunter):
            ai.reversing = not world.has(entity, Eaten)
    waves.elapsed += 1


def frighten(world: World, who: Targets, seconds: float) -> None:
    """Make hunters `Frightened` for a time. They turn back even if it lasts no time."""
    world.resource(Fright).left = ticks = ticks_of(world, seconds)
    for entity in entities_of(world, who):
        if not world.has(entity, Eaten):
            set_tag(world, entity, Frightened, ticks > 0)
            if ai := world.find(entity, AI):
                ai.reversing = True


@system(Phase.RULES, needs=Fright, before="expire_given")
def calm_down(world: World) -> None:
    """Count fright down, with `flashing` at its end."""
    fright = world.resource(Fright)
    if not fright.left:
        return
    fright.left -= 1
    half_flashes = (fright.left - 1) // max(world.ticks(fright.flash_seconds), 1)
    flashing = 0 <= half_flashes < 2 * fright.flashes and half_flashes % 2 == 1
    for entity, _ in world.query(Frightened):
        set_tag(world, entity, Flashing, flashing)
        if not fright.left:
            world.remove(entity, Frightened)


def player_respawned(world: World) -> bool:
    return any(world.has(event.entity, Player) for event in world.events(Respawned))


@system(Phase.RULES, needs=Hunter, on=Respawned, last=True)
def restart_moods(world: World) -> None:
    """Begin the waves again when the player respawns."""
    if not player_respawned(world):
        return
    if waves := world.resources.find(Waves):
        waves.turn = waves.elapsed = 0
    if fright := world.resources.find(Fright):
        # One tick more lets calm_down clear any ghost that was not itself respawned.
        fright.left = 1 if world.query(Frightened) else 0
