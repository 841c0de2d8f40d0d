"""The verbs of every game's rules. Their signatures are their grammar, and their docstrings the reference.

Each finds the entities and cells that its words name, and calls the function in `ecs_games.effects`.
"""

from typing import Literal

from ecs_games.board.contacts import sharing_a_cell
from ecs_games.components import Direction, Leads, Velocity
from ecs_games.components.travel import OnThreshold
from ecs_games.components.values import (
    ArrivalName,
    Color,
    ComponentName,
    KindName,
    LevelName,
    PlaceName,
    Seconds,
    SoundName,
    Text,
    VariableName,
    Who,
)
from ecs_games.core.events import Blocked, Signal
from ecs_games.rules.effects import cues, gifts, motion, outcomes, spawning, timers, travel, variables
from ecs_games.rules.firing import Firing
from ecs_games.rules.rulebook import effect


@effect
def limit(firing: Firing, variable: VariableName, most: int) -> None:
    """Lower a variable to this maximum, if it is above it."""
    variables.limit(firing.world, variable, most)


@effect
def remove(firing: Firing, who: Who = "self", *, at: PlaceName | None = None) -> None:
    """Remove entities: all of them, or only those at a place."""
    for entity in firing.entities(who, at):
        firing.world.despawn(entity)


@effect
def spawn(
    firing: Firing,
    kind: KindName,
    *,
    at: PlaceName = "here",
    heading: Literal["ahead", "away"] | Direction | None = None,
) -> None:
    """Make an entity in each cell of the place. It heads `ahead` as `self` does, or `away` from `self`.

    `spawn d:dart` names what it makes, for the effects that follow.
    """
    spawning.place_at(firing, firing.world.kinds[kind], at, heading)


@effect
def become(firing: Firing, kind: KindName, who: Who = "self", *, at: PlaceName | None = None) -> None:
    """Change entities into another kind where they stand: all of them, or those at a place."""
    spawning.become(firing.world, firing.entities(who, at), kind)


@effect
def respawn(firing: Firing, who: Who = "self") -> None:
    """Put entities back where they started, with only their own components.

    It cannot bring back removed ones: use `restart` for that.
    """
    spawning.respawn(firing.world, firing.entities(who))


@effect
def give(firing: Firing, component: ComponentName, *, to: Who = "self", for_: Seconds | None = None) -> None:
    """Add a tag, a component, or all the components of a kind, for good or for some seconds."""
    gifts.give(firing.world, firing.entities(to), component, seconds=for_)


@effect
def take(firing: Firing, component: ComponentName, *, from_: Who = "self") -> None:
    """Take a tag or component away, or a kind that was given."""
    gifts.take(firing.world, firing.entities(from_), component)


@effect
def move(firing: Firing, who: Who = "self", *, to: PlaceName) -> None:
    """Move entities.

    A move to a side or `ahead` is a step. Any other is a leap, to the first cell of the place that has room.
    """
    motion.move_to(firing, firing.entities(who), to)


@effect(needs=Velocity)
def turn(firing: Firing, way: Literal["back", "bounce"] | Direction, who: Who = "self") -> None:
    """Set a heading. `back` reverses it, and `bounce` reverses the part of it that is blocked."""
    # It bounces off `other` even if an earlier effect has removed that.
    motion.turn(firing.world, firing.entities(who), way, off=firing.other_cell)


@effect(needs=Velocity)
def stall(firing: Firing, seconds: Seconds, who: Who = "self") -> None:
    """Keep entities from moving for a time."""
    motion.stall(firing.world, firing.entities(who), seconds)


@effect
def wait(firing: Firing, seconds: Seconds) -> None:
    """Delay the rest of the rule. Until then this rule does not fire again for the same entity."""
    firing.put_off(firing.world.ticks(seconds))


@effect
def freeze(firing: Firing, seconds: Seconds) -> None:
    """Like `wait`, and the game stands still meanwhile."""
    timers.freeze(firing.world, seconds)
    firing.put_off(firing.world.ticks(seconds), through_freeze=True)


@effect
def win(firing: Firing, text: Text = "") -> None:
    """End the level as won. If that ends the game, the text is shown in place of `You win!`"""
    outcomes.win(firing.world, _fill_in(firing, text))


@effect
def lose(firing: Firing, text: Text = "") -> None:
    """End the game as lost. The text is shown in place of `Game over`."""
    outcomes.lose(firing.world, _fill_in(firing, text))


@effect
def restart(firing: Firing) -> None:
    """Restart the level after this tick, unless it is won or lost.

    Variables carry over as they do to a next level.
    """
    outcomes.restart(firing.world)


@effect
def emit(firing: Firing, name: str, who: Literal["self", "other", "all"] = "all") -> None:
    """Send a signal to the rules with that `event`, and to systems. It can be about one entity."""
    entity, other = (firing.other, firing.entity) if who == "other" else (firing.entity, firing.other)
    firing.world.emit(Signal(name) if who == "all" else Signal(name, entity, other))


@effect
def sound(firing: Firing, name: SoundName) -> None:
    """Play a built-in sound, or a WAV file beside the game file."""
    cues.sound(firing.world, name)


@effect
def say(firing: Firing, text: Text, *, for_: Seconds = 2) -> None:
    """Show text over the board. `{score}` in it stands for that variable, or any expression."""
    cues.say(firing.world, _fill_in(firing, text), seconds=for_)


@effect
def popup(firing: Firing, text: Text, *, at: PlaceName = "here") -> None:
    """Float a short text up from a cell."""
    _show(firing, "popup", _fill_in(firing, text), at)


@effect
def burst(firing: Firing, color: Color = "white", *, at: PlaceName = "here") -> None:
    """Throw out sparks."""
    _show(firing, "burst", color, at)


@effect
def shake(firing: Firing) -> None:
    """Shake the board and the gamepad."""
    cues.shake(firing.world)


@effect
def tell(firing: Firing, text: Text) -> None:
    """Show text in a box. The game and the rest of the rule wait until it has been read."""
    cues.tell(firing.world, _fill_in(firing, text))
    firing.put_off(1, through_freeze=True)


@effect
def log(firing: Firing, text: Text) -> None:
    """Add text to the message log, under the board."""
    cues.log(firing.world, _fill_in(firing, text))


@effect
def go(firing: Firing, level: LevelName, *, at: ArrivalName = "") -> None:
    """Take the players to a level after this tick: one by name, `next`, `previous`, or where `other` `leads`.

    `go here` takes the door on which `self` stands.
    """
    world, entity = firing.world, firing.entity or 0
    if world.has(entity, OnThreshold) and firing.other in sharing_a_cell(world, entity):
        return
    bumps = (each for each in world.events(Blocked) if (each.entity, each.by) == (entity, firing.other))
    way = next((each.direction for each in bumps), firing.facing())
    if level not in travel.DOOR_WORDS:
        travel.depart(world, level, at, way)
    elif door := _door(firing, level):
        travel.depart(world, door.to, at or door.at, way, by_door=True)


DELAYING = (wait, freeze, tell)
"""The verbs that put off the rest of their rule."""


def _door(firing: Firing, word: str) -> Leads | None:
    if word != "here":
        return firing.bound(word).components.get(Leads)
    doors = (each for cell in firing.cells("here") for each in firing.world.at(*cell, Leads))
    return firing.world.find(next(doors, 0), Leads)


def _show(firing: Firing, kind: str, name: str, place: str) -> None:
    # The components of a removed body still say where in its cell it was.
    named = firing.bound("other" if place == "other" else "self")
    for cell in firing.cells(place):
        cues.show(firing.world, kind, name, cell, named.components if named.cell == cell else None)


def _fill_in(firing: Firing, text: str) -> str:
    """Fill in the variables that only a game's Python sets. The loader has dealt with all other braces."""
    for name, value in firing.world.variables.items() if "{" in text else ():
        text = text.replace(f"{{{name}}}", str(value))
    return text
