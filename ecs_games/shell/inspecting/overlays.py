"""What the inspector draws over the board: colliders, hitboxes, and where each AI is going."""

from collections.abc import Container, Iterator
from itertools import pairwise

from ecs_games.board.hitboxes import all_boxes
from ecs_games.components import AI, Cell, Collider, Look, Position, Velocity
from ecs_games.core.world import World
from ecs_games.scene.scene import Segment
from ecs_games.shell.screen import Mark
from ecs_games.systems.ai.steering import predict_path

_LANES = (-0.07, 0.07, -0.21, 0.21)
"""How far from the middle of a corridor each path runs, so that two along one corridor both show."""


def box_outlines(world: World, entities: Container[int] | None) -> Iterator[Segment]:
    """Round the boxes of these entities, or of all."""
    for entity, box in all_boxes(world).items():
        if entities is None or entity in entities:
            color = "red" if world.has(entity, Collider) else "green"
            signs = (-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)
            corners = (
                (box.x + (1 + dx * box.width) / 2, box.y + (1 + dy * box.height) / 2) for dx, dy in signs
            )
            yield from (Segment(*start, *end, color, 0.06) for start, end in pairwise(corners))


def collider_marks(world: World) -> Iterator[Mark]:
    for _, position, collider in world.query(Position, Collider, without=world.entities.moving_types):
        color = "red" if collider.body == "solid" and not collider.admits else "green"
        yield from (Mark((position.x + dx, position.y + dy), color, "fill") for dx, dy in collider.cells)


def target_marks(world: World, with_paths: bool) -> list[Mark]:
    aims = list(_aims(world))
    paths = (Mark(cell, color, "tint") for entity, _, color in aims for cell in predict_path(world, entity))
    return [*(paths if with_paths else ()), *(Mark(target, color, "cross") for _, target, color in aims)]


def path_lines(world: World) -> Iterator[Segment]:
    for at, (entity, _, color) in enumerate(_aims(world)):
        lane = 0.5 + _LANES[at % len(_LANES)]
        steps = pairwise([world.get(entity, Position).cell, *predict_path(world, entity)])
        for (x1, y1), (x2, y2) in dict.fromkeys(steps):
            # A step through a tunnel or a portal is not drawn across the board.
            if abs(x2 - x1) <= 1 and abs(y2 - y1) <= 1:
                yield Segment(x1 + lane, y1 + lane, x2 + lane, y2 + lane, color, 0.14)


def _aims(world: World) -> Iterator[tuple[int, Cell, str]]:
    for entity, _, _, ai in world.query(Position, Velocity, AI):
        if ai.target is not None:
            yield entity, ai.target, (world.find(entity, Look) or Look()).color
