"""The effects that the player hears, sees or reads."""

from collections.abc import Mapping
from typing import Any

from ecs_games.board.hitboxes import box_from
from ecs_games.components import STILL, Banner, Cell, Dialogue, MessageLog, Player, Position, Velocity
from ecs_games.components.values import Color, SoundName, color_name
from ecs_games.core.checks.arguments import check_color
from ecs_games.core.events import Blocked, Cue
from ecs_games.core.world import World
from ecs_games.rules.effects.arguments import Location, cells_of, located, names_entities, ticks_of


def sound(world: World, name: SoundName) -> None:
    """Play a built-in sound, or a WAV file that the game has loaded."""
    world.emit(Cue("sound", name))


def say(world: World, text: str, *, seconds: float = 2) -> None:
    """Show text over the board for a time."""
    banner = world.resource(Banner)
    banner.text, banner.until = str(text), world.tick + 1 + ticks_of(world, seconds)


def popup(world: World, text: str, at: Location) -> None:
    """Float a short text up from a cell or an entity, which may have been despawned in this tick."""
    _show_at(world, "popup", str(text), at)


def burst(world: World, color: Color | tuple[int, int, int] = "white", at: Location | None = None) -> None:
    """Throw out sparks at a cell or an entity, or else in the middle of the board."""
    check_color(name := color_name(color))
    _show_at(world, "burst", name, (world.board.width // 2, world.board.height // 2) if at is None else at)


def shake(world: World) -> None:
    """Shake the board and the gamepad."""
    world.emit(Cue("shake"))


def show(world: World, kind: str, name: str, cell: Cell, components: Mapping[type, Any] | None = None) -> None:
    """Emit a cue in a cell. Given the components of a body in that cell, it is shown exactly at the body."""
    box = box_from(world, components) if components else None
    world.emit(Cue(kind, name, cell, (box.x - cell[0], box.y - cell[1]) if box else (0.0, 0.0)))


def _show_at(world: World, kind: str, name: str, at: Location) -> None:
    if names_entities(at):
        for components in located(world, at):
            show(world, kind, name, components[Position].cell, components)
    else:
        for cell in cells_of(world, at):
            show(world, kind, name, cell)


def tell(world: World, text: str) -> None:
    """Show text in a box. After this tick, the game waits until it has been read."""
    words = str(text)
    if words.strip():
        told = world.resource(Dialogue).texts
        world.set_resource(Dialogue(told if words in told else (*told, words), world.tick))
    # To the world, reading takes one tick, which the shell holds back while the box is open. So a script or a
    # bot is never kept waiting, and a replay does not depend on the text.
    world.schedule.freeze(1)
    _halt_blocked_players(world)


def _halt_blocked_players(world: World) -> None:
    """Otherwise a player who moves with no key held would bump the sign again, and never get away."""
    for bump in world.events(Blocked):
        player, velocity = world.find(bump.entity, Player), world.find(bump.entity, Velocity)
        if player and velocity and player.control != "step" and velocity.heading == bump.direction:
            velocity.heading = velocity.last = STILL


def log(world: World, text: str) -> None:
    """Add text to the message log, under the board."""
    words = str(text)
    if not words.strip():
        return
    before = world.resource(MessageLog)
    if before.entries and before.tick == world.tick:
        before, words = MessageLog(before.entries[:-1]), f"{before.entries[-1]} {words}"
    world.set_resource(before.followed_by(words, tick=world.tick))
