"""What the inspector shows of bodies."""

from ecs_games.board.angles import length
from ecs_games.board.bodies import halves, lines
from ecs_games.components import Body, Cell, Position
from ecs_games.core.world import World
from ecs_games.scene.scene import Segment


def bodies_over(world: World, cell: Cell) -> list[int]:
    return [
        entity
        for entity, _, body in world.query(Position, Body)
        if cell[0] in lines(body.x, halves(body)[0]) and cell[1] in lines(body.y, halves(body)[1])
    ]


def box_of(body: Body, color: str) -> list[Segment]:
    wide, tall = halves(body)
    corners = [
        (body.x + 0.5 + dx * wide, body.y + 0.5 + dy * tall) for dx, dy in ((-1, -1), (1, -1), (1, 1), (-1, 1))
    ]
    return [Segment(*corners[at - 1], *corners[at], color, 0.06) for at in range(4)]


def spell_body(body: Body) -> list[str]:
    wide, tall = halves(body)
    settings = [
        f"{name}={getattr(body, name):g}" for name in ("gravity", "drag", "bounce") if getattr(body, name)
    ]
    states = [name for name in ("round", "grounded", "climbing") if getattr(body, name)]
    return [
        " ".join([f"body {2 * wide:g}x{2 * tall:g} cells at {body.x:.2f},{body.y:.2f}", *settings, *states]),
        f"  vx={body.vx:.1f} vy={body.vy:.1f}, {length(body.vx, body.vy):.1f} cells/s",
        f"  angle={body.angle % 360:.0f} deg, spin={body.spin:g} deg/s",
    ]
