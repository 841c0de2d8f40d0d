"""The verbs that every game's rules can use. Their docstrings are the reference."""

from typing import Literal

from ecs_games.board.fitting import cells_at
from ecs_games.board.heading import cut_corner, facing, middle
from ecs_games.board.hitboxes import box_from
from ecs_games.board.placing import leap, note_if_crowded
from ecs_games.board.simultaneous_moves import shove_together
from ecs_games.board.stepping import can_step
from ecs_games.components import STILL, Banner, Cell, Direction, Position, Start, Velocity
from ecs_games.components.values import (
    Color,
    ComponentName,
    KindName,
    PlaceName,
    Seconds,
    SoundName,
    Text,
    VariableName,
    Who,
    opposite,
)
from ecs_games.core.events import Cue, Signal
from ecs_games.core.schedule.system import Phase
from ecs_games.rules.effects.gifts import give_component, take_component
from ecs_games.rules.effects.spawning import place_at, remake, respawn_entity
from ecs_games.rules.firing import Firing
from ecs_games.rules.hooks import OnPlace, OnTurn, Placement
from ecs_games.rules.rulebook import effect


@effect
def limit(firing: Firing, variable: VariableName, most: int) -> None:
    """Bring a variable down to this, if it is more."""
    firing.world.variables[variable] = min(firing.world.variables[variable], most)


@effect
def remove(firing: Firing, who: Who = "self", *, at: PlaceName | None = None) -> None:
    """Take entities out of the game: all of them, or those at a place."""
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
    """Make an entity in each cell of the place. It heads `ahead` as `self` does, or `away` from `self`."""
    place_at(firing, kind, at, heading)


@effect
def become(firing: Firing, kind: KindName, who: Who = "self", *, at: PlaceName | None = None) -> None:
    """Change entities into another kind where they stand: all of them, or those at a place."""
    for entity in firing.entities(who, at):
        placement = Placement("become", dict(firing.world.entities.components(entity)))
        remake(firing.world, entity, firing.world.kinds[kind])
        for on_place in OnPlace.of(firing.world, entity):
            on_place(firing.world, entity, placement)
        note_if_crowded(firing.world, entity, only_solid=True)


@effect
def respawn(firing: Firing, who: Who = "self") -> None:
    """Put entities back where they started, with only their own components. For the removed, `restart`."""
    for entity in firing.entities(who):
        if firing.world.exists(entity):
            respawn_entity(firing.world, entity)


@effect
def give(firing: Firing, component: ComponentName, *, to: Who = "self", for_: Seconds | None = None) -> None:
    """Add a tag, a component, or all the components of a kind, for good or for some seconds."""
    ticks = None if for_ is None else firing.world.ticks(for_)
    for entity in firing.entities(to) if ticks != 0 else ():
        give_component(firing.world, entity, component, ticks)


@effect
def take(firing: Firing, component: ComponentName, *, from_: Who = "self") -> None:
    """Take a tag or component away, or a kind that was given."""
    for entity in firing.entities(from_):
        take_component(firing.world, entity, component)


@effect
def move(firing: Firing, who: Who = "self", *, to: PlaceName) -> None:
    """Move entities.

    To a side or `ahead` is a step. To any other place is a leap, to its first cell that has room.
    """
    world, sides = firing.world, firing.sides()
    movers = [entity for entity in firing.entities(who) if world.has(entity, Position)]
    if to in sides:
        shove_together(world, dict.fromkeys(movers, sides[to]))
        world.schedule.between_cells(Phase.MOVE)
        return
    for entity in movers:
        cells = (Firing(world, entity) if to == "start" else firing).cells(to, entity)
        # Whoever is at its start is as likely to be on the way out.
        despite = world.entities.having(Start) if to == "start" else (firing.entity, firing.other)
        any(leap(world, entity, cell, despite) for cell in cells)


@effect
def turn(firing: Firing, way: Literal["back", "bounce"] | Direction, who: Who = "self") -> None:
    """Set a heading. `back` reverses it, and `bounce` reverses the part of it that is blocked."""
    world = firing.world
    for entity in firing.entities(who):
        velocity, position = world.find(entity, Velocity), world.find(entity, Position)
        if velocity is None or position is None:
            continue
        if any(on_turn(world, entity, way) for on_turn in OnTurn.of(world, entity)):
            continue
        heading = opposite(facing(velocity)) if isinstance(way, str) else way
        if way == "bounce":
            dx, dy = velocity.heading
            bounced = (
                dx if not dx or _is_clear(firing, entity, position, (dx, 0)) else -dx,
                dy if not dy or _is_clear(firing, entity, position, (0, dy)) else -dy,
            )
            heading = heading if bounced == velocity.heading else bounced
        if heading == STILL or all(heading) or all(velocity.heading):
            velocity.last, velocity.heading = facing(velocity), heading
            velocity.progress = middle(heading) if velocity.motion == "glide" else velocity.progress
        else:
            cut_corner(velocity, heading, not can_step(world, entity, velocity.heading))


def _is_clear(firing: Firing, entity: int, position: Position, side: Direction) -> bool:
    # What was bumped may have been removed by an earlier effect, and still turns it.
    beside = cells_at(firing.world, entity, (position.x + side[0], position.y + side[1]))
    return firing.other_cell not in beside and can_step(firing.world, entity, side)


@effect
def stall(firing: Firing, seconds: Seconds, who: Who = "self") -> None:
    """Keep entities from moving for a time."""
    for entity in firing.entities(who):
        if velocity := firing.world.find(entity, Velocity):
            velocity.wait = max(velocity.wait, firing.world.ticks(seconds))


@effect
def wait(firing: Firing, seconds: Seconds) -> None:
    """Do the rest later. Until then this rule does not fire again for the same entity."""
    firing.delay = firing.world.ticks(seconds)


@effect
def freeze(firing: Firing, seconds: Seconds) -> None:
    """Like `wait`, and the game stands still meanwhile."""
    firing.delay = firing.world.ticks(seconds)
    firing.world.schedule.freeze(firing.delay)


@effect
def win(firing: Firing, text: Text = "") -> None:
    """End the level as won. If that ends the game, the text is shown in place of `You win!`"""
    firing.world.status = "won"
    firing.world.resource(Banner).verdict = fill_in(firing, text)


@effect
def lose(firing: Firing, text: Text = "") -> None:
    """End the game as lost. The text is shown in place of `Game over`."""
    firing.world.status = "lost"
    firing.world.resource(Banner).verdict = fill_in(firing, text)


@effect
def restart(firing: Firing) -> None:
    """Lay the level out again after this tick, unless it is won or lost. Variables carry as to a next level."""
    firing.world.status = "restarting"


@effect
def emit(firing: Firing, name: str, who: Literal["self", "other", "all"] = "all") -> None:
    """Send a signal to the rules with that `event`, and to systems. It can be about one entity."""
    entity, other = (firing.other, firing.entity) if who == "other" else (firing.entity, firing.other)
    firing.world.emit(Signal(name) if who == "all" else Signal(name, entity, other))


@effect
def sound(firing: Firing, name: SoundName) -> None:
    """Play a built-in sound, or a WAV file beside the game file."""
    firing.world.emit(Cue("sound", name))


@effect
def say(firing: Firing, text: Text, *, for_: Seconds = 2) -> None:
    """Show words over the board. `{score}` in them stands for that variable, or any expression."""
    world, banner = firing.world, firing.world.resource(Banner)
    banner.text, banner.until = fill_in(firing, text), world.tick + 1 + world.ticks(for_)


@effect
def popup(firing: Firing, text: Text, *, at: PlaceName = "here") -> None:
    """Float a few words up from a cell."""
    for cell in firing.cells(at):
        firing.world.emit(Cue("popup", fill_in(firing, text), cell, _shift_in(firing, cell, at)))


@effect
def burst(firing: Firing, color: Color = "white", *, at: PlaceName = "here") -> None:
    """Throw out sparks."""
    for cell in firing.cells(at):
        firing.world.emit(Cue("burst", color, cell, _shift_in(firing, cell, at)))


@effect
def shake(firing: Firing) -> None:
    """Shake the board and the gamepad."""
    firing.world.emit(Cue("shake"))


def _shift_in(firing: Firing, cell: Cell, place: str) -> tuple[float, float]:
    """How far the box that a place is named for lies from the middle of its cell."""
    named = firing.bound("other" if place == "other" else "self")
    box = box_from(firing.world, named.components)
    return (box.x - cell[0], box.y - cell[1]) if box and named.cell == cell else (0.0, 0.0)


def fill_in(firing: Firing, text: str) -> str:
    """The loader has seen to all but the variables that only Python knows of."""
    for name, value in firing.world.variables.items():
        text = text.replace(f"{{{name}}}", str(value))
    return text
