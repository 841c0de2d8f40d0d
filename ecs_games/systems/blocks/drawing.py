"""How pieces are drawn: their blocks, where they would land, and the gauges of what is to come."""

from itertools import product

from ecs_games.board.fitting import footprint, room_below
from ecs_games.components import Collider, Dealer, Droppable, Look, Piece, Position
from ecs_games.components.blocks import Dealt
from ecs_games.core.schedule.system import Phase, system
from ecs_games.core.world import World
from ecs_games.scene.canvas import Canvas
from ecs_games.scene.hooks import MadeOf
from ecs_games.scene.hud.gauges import gauge
from ecs_games.scene.poses import GROUND_LAYER, look_of, pose_of
from ecs_games.scene.scene import Gauge, Pose, Sprite
from ecs_games.scene.scenery import Scenery
from ecs_games.scene.shapes.ground import outline
from ecs_games.scene.sprites import poses_of_kinds, sprites_of

_ROWS_ABOVE = 2


@MadeOf.on(Piece)
def blocks_of(world: World, entity: int) -> tuple[str, ...]:
    return world.get(entity, Piece).blocks


@system(Phase.RENDER, needs=Droppable)
def draw_landings(world: World, canvas: Canvas) -> None:
    """Outline where a drop would land."""
    for entity, position, collider, drop in world.query(Position, Collider, Droppable):
        if drop.ghost and (rows := room_below(world, entity, position.cell, collider.cells)):
            for sprite in _sprites(canvas, entity):
                canvas.sprites.append(
                    Sprite(sprite.x, sprite.y + rows, GROUND_LAYER + 1, Pose.of(outline, sprite.art.color))
                )


@system(Phase.RENDER, needs=Dealer)
def draw_headroom(world: World, canvas: Canvas) -> None:
    """Show the rows above the board where a piece comes in, and any blocks that have locked there."""
    canvas.headroom = min(world.space.edges.headroom, _ROWS_ABOVE)
    for cell in product(range(world.board.width), range(-canvas.headroom, 0)):
        for entity in world.at(*cell):
            if entity not in world.cache.get(Scenery).dynamic:
                canvas.sprites += _sprites(canvas, entity)


def _sprites(canvas: Canvas, entity: int) -> list[Sprite]:
    look, since = look_of(canvas.world, entity)
    return sprites_of(canvas, entity, look, since) if look else []


@gauge
def next(world: World) -> Gauge:
    """The pieces that the `dealer` will bring in."""
    dealer = world.resources.find(Dealer) or Dealer()
    return Gauge(
        "NEXT",
        figures=tuple(_figure(world, each) for each in dealer.queue[: dealer.preview]),
        slots=dealer.preview,
    )


@gauge
def hold(world: World) -> Gauge:
    """The held piece."""
    held = (world.resources.find(Dealer) or Dealer()).held
    return Gauge("HOLD", figures=(_figure(world, held),) if held else (), slots=1)


def _figure(world: World, dealt: Dealt) -> tuple[Sprite, ...]:
    kind = world.kinds[dealt.kind]
    cells, plain = footprint(world, kind), pose_of(world, kind.find(Look) or Look())
    poses = poses_of_kinds(world, dealt.blocks, plain) or [plain] * len(cells)
    return tuple(Sprite(x, y, 0, pose) for (x, y), pose in zip(cells, poses, strict=True))
