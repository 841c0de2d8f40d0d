"""Take out of a drawing what the players cannot see, and put in what they remember."""

from ecs_games.board.sight import players_view
from ecs_games.components import Cell, Look, Seen
from ecs_games.components.sight import Impression
from ecs_games.core.world import World
from ecs_games.scene.canvas import Canvas
from ecs_games.scene.poses import pose_of, shape_of
from ecs_games.scene.scene import NEIGHBOURS, Pose, Row, Sprite, without_loose_corners

Remembered = dict[int, tuple[Impression, ...]]


def darken(world: World, canvas: Canvas) -> bool:
    """False if the game hides nothing."""
    if (view := players_view(world)) is None:
        return False
    seen = world.resources.find(Seen) or Seen()
    lit: dict[int, set[int]] = {}
    for x, y in view:
        lit.setdefault(y, set()).add(x)
    shading = world.cache.get(_Shading)
    rows: list[Row] = [()] * len(canvas.rows)
    top, height = (int(canvas.view.top), canvas.view.height) if canvas.view else (0, len(rows))
    for y in range(max(top - 1, 0), min(top + height + 2, len(rows))):
        rows[y] = shading.row(world, y, canvas.rows[y], lit.get(y), seen)
    canvas.rows = tuple(rows)
    canvas.sprites = [sprite for sprite in canvas.sprites if _cell_of(sprite) in view]
    return True


def _cell_of(sprite: Sprite) -> Cell:
    return sprite.cell or (round(sprite.x), round(sprite.y))


class _Shading:
    """A row is made again only when its light, or what is remembered in or beside it, has changed."""

    def __init__(self, world: World) -> None:
        self._rows: dict[int, tuple[object, Row]] = {}

    def row(self, world: World, y: int, actual: Row, lit: set[int] | None, seen: Seen) -> Row:
        if not lit and not (seen.rows and seen.rows[y]):
            return ()
        near = [seen.rows[at] if 0 <= at < len(seen.rows) else {} for at in (y - 1, y, y + 1)]
        sources = (near, lit, actual if lit else None)
        if y not in self._rows or self._rows[y][0] != sources:
            dim = (
                Sprite(x, y, thing.layer, _dimmed(world, thing.look, x, near), angle=thing.look.angle or None)
                for x, things in near[1].items()
                if not lit or x not in lit
                for thing in dict.fromkeys(things)
                if thing.look
            )
            self._rows[y] = sources, (*dim, *(sprite for sprite in actual if lit and sprite.x in lit))
        return self._rows[y][1]


def _dimmed(world: World, look: Look, x: int, near: list[Remembered]) -> Pose:
    return pose_of(world, look)._replace(dim=True, joins=_joins(world, look, x, near))


def _joins(world: World, look: Look, x: int, near: list[Remembered]) -> int:
    """A remembered wall joins those that are remembered beside it."""
    if not shape_of(world, look).joins:
        return 0
    beside = [
        any(each.look and each.look.shape == look.shape for each in near[1 + dy].get(x + dx, ()))
        for dx, dy in NEIGHBOURS
    ]
    return without_loose_corners(sum(present << bit for bit, present in enumerate(beside)))
