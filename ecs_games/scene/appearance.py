"""From an entity's components to its sprites."""

import math
from itertools import pairwise

from ecs_games.board.heading import facing, offset
from ecs_games.board.terrain import edge_rule, edges_of, is_open, room_below
from ecs_games.components import (
    CELL,
    STILL,
    Carrier,
    Cell,
    Collider,
    Direction,
    Droppable,
    Falls,
    Gallery,
    Given,
    Hidden,
    Look,
    Looks,
    Piece,
    Position,
    Pushable,
    Trail,
    Tumbling,
    Velocity,
    Waiting,
)
from ecs_games.components.values import opposite
from ecs_games.core.world import World
from ecs_games.rules.conditions import shares_cell
from ecs_games.scene.scene import NEIGHBOURS, Pose, Sprite
from ecs_games.scene.shapes.ground import outline
from ecs_games.scene.shapes.shape import Shape
from ecs_games.scene.shapes.solids import block
from ecs_games.systems.carrying import carrier_of
from ecs_games.systems.snake.shapes import LINK_STEPS, link

_GROUND_LAYER, _THING_LAYER, _MOVER_LAYER = 1, 3, 5
_LIVELY = (Velocity, Pushable, Falls, Tumbling)


def look_of(world: World, entity: int) -> tuple[Look | None, int | None]:
    """The entity's look in its present state, and the tick at which it was given that state."""
    if world.has(entity, Hidden):
        return None, None
    if looks := world.find(entity, Looks):
        for selector, look in looks.when.items():
            if world.matches(entity, selector) or (
                selector in world.kinds and shares_cell(world, entity, selector) is not None
            ):
                given = world.find(entity, Given)
                return look, given.since.get(selector) if given else None
    return world.find(entity, Look), None


def pose_of(world: World, look: Look, heading: Direction = STILL, seconds: float = 0.0) -> Pose:
    gallery = world.find_resource(Gallery)
    drawing = gallery.drawings.get(look.shape) if gallery else None
    if drawing is not None:
        frame = int(seconds * drawing.rate) % drawing.frames
        return Pose(look.shape, drawing, look.color, look.size, heading if drawing.faces else STILL, frame)
    facts = facts_of(world, look)
    frame = int(seconds * facts.rate)
    frame = frame % facts.frames if facts.loops else min(frame, facts.frames - 1)
    return Pose(
        look.shape, facts, look.color, look.size, heading if facts.turns or facts.rotated else STILL, frame
    )


def facts_of(world: World, look: Look) -> Shape:
    return world.pack.named(Shape).get(look.shape, block)


def layer_of(world: World, look: Look, moves: bool = False) -> int:
    if look.layer is not None:
        return look.layer
    return _GROUND_LAYER if facts_of(world, look).ground else _MOVER_LAYER if moves else _THING_LAYER


def is_lively(world: World, entity: int, look: Look) -> bool:
    """Whether its sprites can change from one frame to the next with no change to the world's structure."""
    art, collider = pose_of(world, look), world.find(entity, Collider)
    animated = look.blink > 0 or art.drawing.frames > 1
    spread_out = collider is not None and collider.cells != ((0, 0),)
    minds_ground = any(name in world.kinds for name in (world.find(entity, Looks) or Looks()).when)
    return animated or spread_out or minds_ground or any(world.has(entity, each) for each in _LIVELY)


def sprites_of(world: World, entity: int, seconds: float) -> list[Sprite]:
    look, since = look_of(world, entity)
    if look is None or (look.blink and seconds * look.blink % 1 >= 0.6):
        return []
    if since is not None and world.rate > 1:
        seconds = (world.tick - since) / world.rate
    position, velocity = world.get(entity, Position), world.find(entity, Velocity)
    x, y = position.x + 0.0, position.y + 0.0
    heading, eases = STILL, True
    if velocity is not None:
        heading = velocity.last if velocity.motion == "slide" and velocity.last != STILL else facing(velocity)
        eases = velocity.motion != "jump" and (velocity.heading == STILL or world.rate == 1)
        dx, dy = shift_of(world, entity, position, velocity)
        x, y = x + dx, y + dy
        if facts_of(world, look).only_moving:
            seconds = (1 + round(math.hypot(dx, dy) * 6)) / facts_of(world, look).rate + 1e-6
        if world.has(entity, Waiting):
            y += 0.3 * math.sin(seconds * 7 + entity * 2)
            heading = (0, 1 if math.cos(seconds * 7 + entity * 2) > 0 else -1)
    if world.query(Carrier) and (carrier := carrier_of(world, entity, position)):
        dx, dy = shift_of(world, carrier, position, world.find(carrier, Velocity) or Velocity())
        x, y = x + dx, y + dy
    if world.has(entity, Tumbling):
        heading = NEIGHBOURS[(int(seconds * 7) + entity) % 4]
    art, layer = pose_of(world, look, heading, seconds), layer_of(world, look, velocity is not None)
    collider = world.find(entity, Collider)
    cells = collider.cells if collider else ((0, 0),)
    sprites = [
        Sprite(
            x + dx, y + dy, layer, art, entity, eases and len(cells) == 1, (position.x + dx, position.y + dy)
        )
        for dx, dy in cells
    ]
    if (piece := world.find(entity, Piece)) and piece.blocks:
        arts = block_arts(world, piece.blocks, art)
        sprites = [sprite._replace(art=own) for sprite, own in zip(sprites, arts, strict=False)]
    return _ghost(world, entity, position, sprites) + sprites + _across_the_edge(world, entity, sprites)


def block_arts(world: World, blocks: tuple[str, ...], plain: Pose) -> list[Pose]:
    looks = (world.kinds[name].find(Look) for name in blocks)
    return [pose_of(world, look) if look else plain for look in looks]


def _ghost(world: World, entity: int, position: Position, sprites: list[Sprite]) -> list[Sprite]:
    """An outline of where a drop would land it."""
    drop = world.find(entity, Droppable)
    rows = room_below(world, entity, world.get(entity, Collider).cells, *position.cell) if drop else 0
    if not (drop and drop.ghost and rows):
        return []
    return [Sprite(s.x, s.y + rows, _GROUND_LAYER + 1, Pose.of(outline, s.art.color)) for s in sprites]


def shift_of(world: World, entity: int, position: Position, velocity: Velocity) -> tuple[float, float]:
    """How far from the middle of its cell the entity is drawn."""
    if world.rate == 1 or velocity.motion == "jump" or velocity.heading == STILL:
        return 0.0, 0.0
    if velocity.motion == "slide":
        behind = _still_to_slide(world, velocity)
        return -velocity.last[0] * behind, -velocity.last[1] * behind
    stopped = not is_open(world, entity, position.cell, velocity.heading)
    x, y = offset(velocity, stopped and edge_rule(world, entity) != "remove")
    return x / CELL, y / CELL


def _still_to_slide(world: World, velocity: Velocity) -> float:
    """A slider has already stepped, and is drawn catching up. One that could not step has nothing to do."""
    in_play = world.status == "playing" and not world.frozen
    return 1 - velocity.progress / CELL if velocity.sliding and in_play else 0.0


def _across_the_edge(world: World, entity: int, sprites: list[Sprite]) -> list[Sprite]:
    """What hangs over a wrapping edge shows at the other side too."""
    width, height = world.board.width, world.board.height
    over = [s for s in sprites if not (0 <= s.x <= width - 1 and 0 <= s.y <= height - 1)]
    if not over or edge_rule(world, entity) != "wrap" or edges_of(world).hidden:
        return []
    return [
        sprite._replace(
            x=sprite.x + width * ((sprite.x < 0) - (sprite.x > width - 1)),
            y=sprite.y + height * ((sprite.y < 0) - (sprite.y > height - 1)),
            eases=False,
        )
        for sprite in over
    ]


def trail_links(world: World, entity: int, position: Position, trail: Trail) -> list[Sprite]:
    """The bands that make one body of a trail of `snake` segments."""
    segments = [(each, found.cell) for each in trail.segments if (found := world.find(each, Position))]
    look = look_of(world, segments[0][0])[0] if segments else None
    if look is None or look.shape != "snake":
        return []
    velocity = world.get(entity, Velocity)
    sliding = velocity.motion == "slide" and world.rate > 1
    behind = _still_to_slide(world, velocity) if sliding else 0.0
    cells = [position.cell, *(cell for _, cell in segments)]
    links = _band(world, look, cells[1], cells[0], 1 - behind)
    for front, back in pairwise(cells[1:]):
        links += _band(world, look, back, front, 1)
    if trail.vacated is not None and behind:
        links += _band(world, look, cells[-1], trail.vacated, behind)
    return links


def _band(world: World, look: Look, start: Cell, end: Cell, length: float) -> list[Sprite]:
    dx, dy = end[0] - start[0], end[1] - start[1]
    wraps = (abs(dx), abs(dy)) in ((world.board.width - 1, 0), (0, world.board.height - 1))
    direction = ((dx > 0) - (dx < 0), (dy > 0) - (dy < 0))
    starts = [start]
    if abs(dx) + abs(dy) != 1:
        if not wraps:
            return []
        direction = opposite(direction)
        starts.append((end[0] - direction[0], end[1] - direction[1]))
    art = Pose.of(link, look.color, look.size, direction, round(length * LINK_STEPS))
    return [Sprite(x, y, max(layer_of(world, look) - 1, 0), art) for x, y in starts]
