"""What rules do to bodies: `launch`, and their part in `spawn`, `become`, `go`, `turn` and `give`."""

from collections.abc import Iterable

from ecs_games.board.angles import length, pointing
from ecs_games.board.bodies.geometry import (
    angle_of,
    centre_of,
    is_driven,
    keep_on_board,
    offset_to,
    set_course,
    sync_position,
)
from ecs_games.board.contacts import sharing_a_cell
from ecs_games.board.proximity import nearest
from ecs_games.components import STILL, Body, Direction, Position, Velocity
from ecs_games.components.values import Who
from ecs_games.core.world import World
from ecs_games.rules.firing import Firing
from ecs_games.rules.hooks import OnGive, OnPlace, OnTurn, Placement
from ecs_games.rules.rulebook import effect

_SETTINGS = ("width", "height", "round", "spin", "gravity", "drag", "bounce", "top_speed", "ease")
"""What a body gets back when a gift ends. It keeps its place and its speed."""


@effect
def launch(
    firing: Firing, speed: float, who: Who = "self", *, angle: int | None = None, toward: Who | None = None
) -> None:
    """Set the speed of bodies: at an angle, toward the nearest of some, or else as they are going."""
    world = firing.world
    for entity in firing.entities(who):
        body, position = world.find(entity, Body), world.find(entity, Position)
        if body is None or position is None:
            continue
        sync_position(world, entity, position, body)
        way = (body.vx, body.vy) if body.vx or body.vy else pointing(body.angle)
        if angle is not None:
            way = pointing(angle)
        elif toward and (target := _nearest(firing, entity, position, toward)):
            way = offset_to(world, (body.x, body.y), centre_of(world, target))
        set_course(body, way, speed)


def _nearest(firing: Firing, entity: int, position: Position, who: str) -> int | None:
    world = firing.world
    if who in ("self", "other") or who in (firing.names or ()):
        return next((each for each in firing.entities(who) if world.has(each, Position)), None)
    return nearest(world, position.cell, who, but=entity)


@OnPlace.on(Body)
def set_up_body(world: World, entity: int, placement: Placement) -> None:
    body, source = world.get(entity, Body), placement.source.get(Body)
    if placement.cause == "spawn":
        _start_from_maker(world, entity, body, placement)
    elif placement.cause == "go":
        _arrive(world, entity, body)
    elif source:
        # What it has become goes on as before, unless the new kind has a speed of its own.
        body.x, body.y = source.x, source.y
        if not (body.launch or body.vx or body.vy):
            body.vx, body.vy = source.vx, source.vy


def _start_from_maker(world: World, entity: int, body: Body, placement: Placement) -> None:
    """In its maker's cell it starts exactly where the maker is. A heading aims one that has a `launch`."""
    maker = placement.source.get(Body)
    if maker and maker.cell == world.get(entity, Position).cell:
        body.x, body.y = maker.x, maker.y
    if placement.heading and body.launch:
        body.angle += angle_of(world, placement.maker, placement.heading)
        world.get(entity, Velocity).heading = STILL


def _arrive(world: World, entity: int, body: Body) -> None:
    position = world.get(entity, Position)
    # The cell that it left may have had the same x and y, so make the two differ to have it centred.
    body.cell = (position.x - 1, position.y)
    sync_position(world, entity, position, body)
    body.touching = frozenset(sharing_a_cell(world, entity))


@OnTurn.on(Body)
def turn_loose_body(world: World, entity: int, way: str | Direction) -> bool:
    """A loose body has no heading, so its speed is turned. It bounces by itself."""
    if is_driven(world, entity):
        return False
    body = world.get(entity, Body)
    if way == "back":
        body.vx, body.vy = -body.vx, -body.vy
    elif not isinstance(way, str):
        set_course(body, way, length(body.vx, body.vy))
    return True


@OnGive.on(Body)
def merge_body(world: World, entity: int, gift: Body, fields: Iterable[str] | None, restoring: bool) -> None:
    body = world.get(entity, Body)
    for name in _SETTINGS if fields is None else fields:
        if name in _SETTINGS or not restoring:
            setattr(body, name, getattr(gift, name))
    keep_on_board(world, entity, body)
