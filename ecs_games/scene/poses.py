"""Which Look an entity has in its present state, and which Pose shows that Look."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from ecs_games.components import (
    STILL,
    Attached,
    Direction,
    Gallery,
    Given,
    Ground,
    Hidden,
    Label,
    Look,
    Looks,
    Velocity,
)
from ecs_games.components.declare import key_for
from ecs_games.components.values import EITHER, State
from ecs_games.core.world import World
from ecs_games.rules.language.conditions import shares_cell
from ecs_games.rules.language.templates import evaluate_text
from ecs_games.scene.scene import Pose
from ecs_games.scene.shapes.shape import Shape
from ecs_games.scene.shapes.solids import block

GROUND_LAYER, _THING_LAYER, _MOVER_LAYER = 1, 3, 5
_PLAIN, _ONLY_WORDS = Look(), Look("blank")
_JOINING_ART = replace(block, joins=True)


def look_of(world: World, entity: int) -> tuple[Look | None, int | None]:
    """The entity's look in its present state, and the tick at which it was given that state."""
    if world.has(entity, Hidden):
        return None, None
    look, looks = world.find(entity, Look), world.find(entity, Looks)
    since = None
    # The earliest entry is laid on last, so it wins a clash.
    for state, entry in reversed(looks.when.items()) if looks else ():
        if (change := _entry_in_force(world, entity, state, entry)) is not None:
            look = _laid_over(change, change.written, look or _PLAIN)
            # An animation runs from when its shape was taken on.
            if change.written is None or "shape" in change.written:
                given = world.find(entity, Given)
                since = given.since.get(key_for(state) if isinstance(state, type) else state) if given else None
    return look or (_ONLY_WORDS if world.has(entity, Label) else None), since


def _entry_in_force(world: World, entity: int, state: State, entry: Look | dict[int, Look]) -> Look | None:
    if isinstance(entry, dict):
        number: Any = evaluate_text(world, state, entity, as_words=False)
        step = max((each for each in entry if each <= number), default=None)
        return None if step is None else entry[step]
    if not is_selector(world, state):
        return entry if evaluate_text(world, state, entity, as_words=False) else None
    stands_on_it = state in world.kinds and shares_cell(world, entity, state) is not None
    return entry if stands_on_it or world.matches(entity, state) else None


@lru_cache(maxsize=1024)
def _laid_over(change: Look, written: tuple[str, ...] | None, beneath: Look) -> Look:
    """Equal looks may set different fields, so `written` is part of the cache's key."""
    return change.over(beneath)


def is_selector(world: World, state: State) -> bool:
    return isinstance(state, type) or state in world.kinds or state in world.component_types or EITHER in state


def words_on(world: World, entity: int) -> str:
    label = world.find(entity, Label)
    return str(evaluate_text(world, label.text, entity)) if label else ""


def pose_of(world: World, look: Look, heading: Direction = STILL, seconds: float = 0.0) -> Pose:
    gallery = world.resources.find(Gallery)
    drawing = gallery.drawings.get(look.shape) if gallery else None
    if drawing is not None:
        frame = int(seconds * drawing.rate) % drawing.frames
        facing = heading if drawing.faces else STILL
        return Pose(look.shape, drawing, look.color, look.size_in_cells, facing, frame)
    shape = world.pack.named(Shape).get(look.shape, block)
    frame = int(seconds * shape.rate)
    frame = frame % shape.frames if shape.loops else min(frame, shape.frames - 1)
    facing = heading if shape.turns or shape.rotated else STILL
    return Pose(look.shape, shape, look.color, look.size_in_cells, facing, frame)


def shape_of(world: World, look: Look) -> Shape:
    """The look's Shape. A game's own drawing counts as a block."""
    gallery = world.resources.find(Gallery)
    if gallery and (drawing := gallery.drawings.get(look.shape)) and drawing.joins:
        return _JOINING_ART
    return world.pack.named(Shape).get(look.shape, block)


def layer_of(world: World, look: Look, entity: int = 0) -> int:
    if look.layer is not None:
        return look.layer
    if shape_of(world, look).ground or world.has(entity, Ground):
        return GROUND_LAYER
    return _MOVER_LAYER if world.has(entity, Velocity) or world.has(entity, Attached) else _THING_LAYER
