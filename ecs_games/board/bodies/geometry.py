"""Where a body is: its box, its cell, and the other bodies near it."""

from collections import defaultdict
from itertools import combinations
from math import floor, isfinite

from ecs_games.board.angles import COMPASS_ROSE, Vector, pointing, scaled
from ecs_games.board.fitting import edge_rule
from ecs_games.board.heading import facing
from ecs_games.components import AI, STILL, Body, Cell, Direction, Ladder, Player, Position, Thruster, Velocity
from ecs_games.core.errors import GameError
from ecs_games.core.world import World

SKIN = 1e-6
"""Boxes that overlap by less than this are only side by side."""
_BUCKET_SIZE = 2


def half_size(body: Body) -> Vector:
    return body.width / 2, (body.height or body.width) / 2


def cells_spanned(middle: float, half: float) -> range:
    """The columns or rows that a span overlaps."""
    return range(floor(middle - half + 0.5 + SKIN), floor(middle + half + 0.5 - SKIN) + 1)


def is_driven(world: World, entity: int) -> bool:
    """A driven body follows its heading and cannot be knocked aside. Any other is loose."""
    parts = world.entities.components(entity)
    steered = AI in parts or (Player in parts and Thruster not in parts)
    return steered or (Velocity in parts and parts[Velocity].heading != STILL)


def centre_of(world: World, entity: int) -> Vector:
    body = world.find(entity, Body)
    return (body.x, body.y) if body and body.cell else world.get(entity, Position).cell


def offset_to(world: World, start: Vector, end: Vector) -> Vector:
    """The short way round, on a board that wraps."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    if world.space.edges.rule != "wrap":
        return dx, dy
    width, height = world.board.width, world.board.height
    return dx - width * round(dx / width), dy - height * round(dy / height)


def cell_under(world: World, entity: int, body: Body) -> Cell:
    """The cell that holds its middle. One that has crossed an edge that wraps is first brought round."""
    board, top = world.board, -world.space.edges.headroom
    x, y = floor(body.x + 0.5), floor(body.y + 0.5)
    if not (0 <= x < board.width and top <= y < board.height) and edge_rule(world, entity) == "wrap":
        across, down = x % board.width - x, 0 if top else y % board.height - y
        body.x, body.y, x, y = body.x + across, body.y + down, x + across, y + down
        body.came_from = body.came_from[0] + across, body.came_from[1] + down
    return min(max(x, 0), board.width - 1), min(max(y, top), board.height - 1)


def sync_position(world: World, entity: int, position: Position, body: Body) -> None:
    """Centre the body in its cell if its Position was changed, and otherwise update its Position."""
    if not isfinite(body.x + body.y + body.vx + body.vy + body.angle):
        raise GameError(f"a body is at {body.x}, {body.y}, going {body.vx}, {body.vy}; keep those real numbers")
    is_new = body.cell is None
    if is_new and body.launch:
        dx, dy = pointing(body.angle)
        body.vx, body.vy = body.vx + dx * body.launch, body.vy + dy * body.launch
    if body.cell != position.cell and not (is_new and (body.x or body.y)):
        body.x, body.y = body.came_from = float(position.x), float(position.y)
        # A tall body stands in its cell, and not half in the floor.
        body.y -= max(half_size(body)[1] - 0.5, 0) if body.gravity else 0
        body.against = ()
    elif is_new:
        body.came_from = body.x, body.y
    body.cell = cell_under(world, entity, body)
    if body.cell != position.cell:
        position.cell = body.cell


def set_course(body: Body, way: Vector, speed: float) -> None:
    body.vx, body.vy = scaled(*way, speed)


def angle_of(world: World, entity: int | None, way: Direction) -> float:
    """The angle of a direction. For the direction that a loose body faces, it is that body's own angle."""
    body, velocity = world.find(entity or 0, Body), world.find(entity or 0, Velocity)
    if body and velocity and not is_driven(world, entity or 0) and facing(velocity) in (way, STILL):
        return body.angle
    return 45.0 * COMPASS_ROSE.index(way) if way != STILL else 0.0


def near_pairs(world: World, reaches: list[tuple[int, Body, float]]) -> list[tuple[int, int]]:
    """The pairs that may meet if each body moves by its reach. A spatial hash spares testing every pair."""
    buckets: dict[Cell, list[int]] = defaultdict(list)
    across, down = max(world.board.width // _BUCKET_SIZE, 1), max(world.board.height // _BUCKET_SIZE, 1)
    to_column, to_row = across / world.board.width, down / world.board.height
    for entity, body, reach in reaches:
        half_width, half_height = half_size(body)
        x, y, dx, dy = body.x + 0.5, body.y + 0.5, half_width + reach, half_height + reach
        rows = range(floor((y - dy) * to_row), floor((y + dy) * to_row) + 1)[:down]
        for column in range(floor((x - dx) * to_column), floor((x + dx) * to_column) + 1)[:across]:
            for row in rows:
                buckets[column % across, row % down].append(entity)
    return sorted({pair for bucket in buckets.values() if len(bucket) > 1 for pair in combinations(bucket, 2)})


def ladder_at_feet(world: World, body: Body, way: int = 0) -> Ladder | None:
    """The ladder that its feet are in. When it heads down, the one that it stands on counts too."""
    row = cells_spanned(body.y + 3 * SKIN * (way > 0), half_size(body)[1])[-1]
    return next((world.get(each, Ladder) for each in world.at(floor(body.x + 0.5), row, Ladder)), None)
