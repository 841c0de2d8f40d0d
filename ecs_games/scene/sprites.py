"""The sprites of an entity that moves or is animated."""

import math
from itertools import product

from ecs_games.board.heading import facing
from ecs_games.components import STILL, Collider, Edge, Label, Look, Position, Tumbling, Velocity
from ecs_games.core.space import ONE_CELL
from ecs_games.core.world import World
from ecs_games.scene.canvas import Canvas
from ecs_games.scene.hooks import MadeOf, SpriteStyle
from ecs_games.scene.poses import layer_of, pose_of, shape_of, words_on
from ecs_games.scene.scene import NEIGHBOURS, Pose, Sprite
from ecs_games.scene.shapes.shape import Shape

_SHOWN_PART_OF_A_BLINK = 0.6


def sprites_of(canvas: Canvas, entity: int, look: Look, since: int | None = None) -> list[Sprite]:
    """One for each cell that it covers, where it is between cells. `since` is when it took on this look."""
    world, seconds = canvas.world, canvas.seconds
    if look.blink and seconds * look.blink % 1 >= _SHOWN_PART_OF_A_BLINK:
        return []
    if since is not None and world.rate > 1:
        seconds = (world.tick - since) / world.rate
    parts, placement = world.entities.components(entity), canvas.placement(entity)
    position, velocity = parts[Position], parts.get(Velocity)
    heading = STILL
    if velocity is not None:
        heading = velocity.last if velocity.motion == "slide" and velocity.last != STILL else facing(velocity)
        if (facts := shape_of(world, look)).only_moving:
            seconds = (1 + round(math.hypot(*placement.shift) * 6)) / facts.rate + 1e-6
    if Tumbling in parts:
        heading = NEIGHBOURS[(int(seconds * 7) + entity) % 4]
    pose, layer = pose_of(world, look, placement.facing or heading, seconds), layer_of(world, look, entity)
    if Label in parts and (words := words_on(world, entity)):
        pose = pose._replace(text=words, ink=look.ink)
    sprites = []
    for dx, dy in parts[Collider].cells if Collider in parts else ONE_CELL:
        cell = position.x + dx, position.y + dy
        sprites.append(
            Sprite(placement.x + dx, placement.y + dy, layer, pose, entity, cell, look.angle or None)
        )
    for holders, made_of in MadeOf.answers(world):
        if entity in holders:
            for at, own in enumerate(poses_of_kinds(world, made_of(world, entity), pose)[: len(sprites)]):
                sprites[at] = sprites[at]._replace(art=own)
    if len(sprites) > 1 and isinstance(pose.drawing, Shape) and pose.drawing.one_piece:
        sprites = [_over_footprint(sprites)]
    for holders, restyle in SpriteStyle.answers(world):
        if entity in holders:
            sprites = restyle(canvas, entity, look, sprites)
    wraps = parts.get(Edge, world.space.edges).rule == "wrap" and not world.space.edges.hidden
    return sprites + _across_the_edge(world, sprites) if wraps else sprites


def _over_footprint(sprites: list[Sprite]) -> Sprite:
    """One picture in place of one for each cell."""
    columns, rows = [sprite.x for sprite in sprites], [sprite.y for sprite in sprites]
    width, height = round(max(columns) - min(columns)) + 1, round(max(rows) - min(rows)) + 1
    art: Pose = sprites[0].art._replace(size=width, height=height)
    return sprites[0]._replace(x=min(columns) + (width - 1) / 2, y=min(rows) + (height - 1) / 2, art=art)


def poses_of_kinds(world: World, names: tuple[str, ...], plain: Pose) -> list[Pose]:
    looks = (world.kinds[name].find(Look) for name in names)
    return [pose_of(world, look) if look else plain for look in looks]


def _across_the_edge(world: World, sprites: list[Sprite]) -> list[Sprite]:
    """What hangs over a wrapping edge shows at the other side too."""
    found = []
    for sprite in sprites:
        width, height = (sprite.art.size, sprite.art.height) if sprite.art.height else (1, 1)
        columns, rows = _laps(sprite.x, width, world.board.width), _laps(sprite.y, height, world.board.height)
        if len(columns) > 1 or len(rows) > 1:
            cell = sprite.cell and world.space.wrap([sprite.cell], Edge("wrap"))[0]
            shifts = list(product(columns, rows))[1:]
            found += [sprite._replace(x=sprite.x + dx, y=sprite.y + dy, cell=cell) for dx, dy in shifts]
    return found


def _laps(middle: float, size: float, board: int) -> list[int]:
    """The shifts, along one axis, at which some of it shows."""
    overhang = (size - 1) / 2
    return [0] + [board] * (middle < overhang) + [-board] * (middle > board - 1 - overhang)
