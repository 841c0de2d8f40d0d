"""The effects that give the player something to read."""

from ecs_games.components import STILL, Dialogue, MessageLog, Player, Velocity
from ecs_games.core.events import Blocked
from ecs_games.core.world import World


def tell(world: World, text: str) -> None:
    """Show words in a box. After this tick, the game waits until they have been read."""
    words = str(text)
    if words.strip():
        told = world.resource(Dialogue).texts
        world.set_resource(Dialogue(told if words in told else (*told, words), world.tick))
    # To the world, reading takes one tick. Whoever shows the game holds that tick back for as long as
    # the reader likes, so no script or bot can be kept waiting, and no replay depends on the words.
    world.schedule.freeze(1)
    _halt_blocked_players(world)


def _halt_blocked_players(world: World) -> None:
    """One who goes on with no key held would bump the sign again, and never get away from it."""
    for bump in world.events(Blocked):
        player, velocity = world.find(bump.entity, Player), world.find(bump.entity, Velocity)
        if player and velocity and player.control != "step" and velocity.heading == bump.direction:
            velocity.heading = velocity.last = STILL


def log(world: World, text: str) -> None:
    """Add words to the message log, under the board."""
    words = str(text)
    if not words.strip():
        return
    before = world.resource(MessageLog)
    if before.entries and before.tick == world.tick:
        before, words = MessageLog(before.entries[:-1]), f"{before.entries[-1]} {words}"
    world.set_resource(before.followed_by(words, tick=world.tick))
