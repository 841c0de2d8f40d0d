"""What rules do to bodies: `launch`, and their part in `spawn`, `become`, `go`, `turn` and `give`."""

from collections.abc import Iterable

from ecs_games.board.angles import length, scaled
from ecs_games.board.bodies.clearance import restore_size
from ecs_games.board.bodies.geometry import (
    SKIN,
    angle_of,
    half_size,
    is_driven,
    offset_to,
    set_course,
    sync_position,
)
from ecs_games.board.contacts import sharing_a_cell
from ecs_games.board.fitting import blockers, blocks
from ecs_games.components import STILL, Body, Cell, Direction, Position, Velocity
from ecs_games.components.values import Who
from ecs_games.core.world import World
from ecs_games.rules.firing import Firing
from ecs_games.rules.hooks import OnGive, OnPlace, OnTurn, Placement
from ecs_games.rules.rulebook import effect
from ecs_games.systems.bodies import launching

_SETTINGS = ("width", "height", "round", "spin", "gravity", "drag", "bounce", "top_speed", "ease")
"""What a body gets back when a gift ends. It keeps its place and its speed."""


@effect(needs=Body)
def launch(
    firing: Firing, speed: float, who: Who = "self", *, angle: int | None = None, toward: Who | None = None
) -> None:
    """Set the speed of bodies: at an angle, toward the nearest of some, or else as they are going."""
    one_target = toward is not None and firing.has_name(toward)
    target = firing.entities(toward) if toward and one_target else toward
    launching.launch(firing.world, firing.entities(who), speed, angle=angle, toward=target)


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
        body.y += half_size(source)[1] - half_size(body)[1] if source.grounded and body.gravity else 0
        if not (body.launch or body.vx or body.vy):
            body.vx, body.vy = source.vx, source.vy


def _start_from_maker(world: World, entity: int, body: Body, placement: Placement) -> None:
    """In its maker's cell it starts exactly where the maker is. A heading aims one that has a `launch`."""
    maker, cell = placement.source.get(Body), world.get(entity, Position).cell
    if maker and maker.cell == cell:
        body.x, body.y = maker.x, maker.y
    solids = blockers(world, entity, cell)
    if maker and placement.maker and blocks(world, placement.maker, entity) and _covers(world, maker, cell):
        # A large gun reaches beyond its own cell.
        solids.append(placement.maker)
    if solids:
        _start_inside(world, body, cell, solids, placement)
    if placement.heading and body.launch:
        body.angle += angle_of(world, placement.maker, placement.heading)
        world.get(entity, Velocity).heading = STILL


def _covers(world: World, body: Body, cell: Cell) -> bool:
    (dx, dy), (across, down) = offset_to(world, (body.x, body.y), cell), half_size(body)
    return abs(dx) <= across and abs(dy) <= down


def _start_inside(world: World, body: Body, cell: Cell, solids: list[int], placement: Placement) -> None:
    """A shot may leave its gun. Out of any other solid, a body comes on its maker's side."""
    origin = placement.source.get(Position)
    if placement.maker in solids:
        body.made_in = (placement.maker,)
    elif origin is None:
        body.made_in = tuple(solids)
    elif origin.cell != cell:
        dx, dy = scaled(*offset_to(world, cell, origin.cell), SKIN)
        body.x, body.y = cell[0] + dx, cell[1] + dy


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
    restore_size(body)
    # What lay beneath a gift may have been copied while it was squeezed.
    restore_size(gift)
    for name in _SETTINGS if fields is None else fields:
        if name in _SETTINGS or not restoring:
            setattr(body, name, getattr(gift, name))
