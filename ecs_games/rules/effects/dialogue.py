"""The effects that give the player something to read. Their docstrings are the reference."""

from ecs_games.components import STILL, Dialogue, MessageLog, Player, Velocity
from ecs_games.components.values import Text
from ecs_games.core.events import Blocked
from ecs_games.core.world import World
from ecs_games.rules.effects.verbs import fill_in
from ecs_games.rules.firing import Firing
from ecs_games.rules.rulebook import effect


@effect
def tell(firing: Firing, text: Text) -> None:
    """Show words in a box. The game and the rest of the rule wait until they have been read."""
    world, words = firing.world, fill_in(firing, text)
    if words.strip():
        told = world.resource(Dialogue).texts
        world.set_resource(Dialogue(told if words in told else (*told, words), world.tick))
    # To the world, reading takes one tick. Whoever shows the game holds that tick back for as long as
    # the reader likes, so no script or bot can be kept waiting, and no replay depends on the words.
    firing.delay = 1
    world.schedule.freeze(1)
    _halt_blocked_players(world)


def _halt_blocked_players(world: World) -> None:
    """One who goes on with no key held would bump the sign again, and never get away from it."""
    for bump in world.events(Blocked):
        player, velocity = world.find(bump.entity, Player), world.find(bump.entity, Velocity)
        if player and velocity and player.control != "step" and velocity.heading == bump.direction:
            velocity.heading = velocity.last = STILL


@effect
def log(firing: Firing, text: Text) -> None:
    """Add words to the message log, under the board."""
    world, words = firing.world, fill_in(firing, text)
    if not words.strip():
        return
    before = world.resource(MessageLog)
    if before.entries and before.tick == world.tick:
        before, words = MessageLog(before.entries[:-1]), f"{before.entries[-1]} {words}"
    world.set_resource(before.followed_by(words, tick=world.tick))
