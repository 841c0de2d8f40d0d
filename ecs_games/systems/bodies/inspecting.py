"""What the rest of the framework may see of a body: its box, and the lines that the inspector shows."""

from collections.abc import Iterator

from ecs_games.board.angles import length
from ecs_games.board.hitboxes import Box, Hitbox
from ecs_games.components import Body, Cell
from ecs_games.core.world import World
from ecs_games.scene.hooks import Describe


@Hitbox.on(Body)
def body_box(body: Body, cell: Cell) -> Box:
    if body.cell == cell:
        x, y, moved = body.x, body.y, (body.x - body.came_from[0], body.y - body.came_from[1])
    else:
        # It is new or has been sent here, and `place_bodies` has yet to centre it.
        x, y, moved = float(cell[0]), float(cell[1]), (0.0, 0.0)
    return Box(x, y, body.width, body.height or body.width, body.vx, body.vy, body.angle, moved, body.touching)


@Describe.on(Body)
def describe_body(world: World, entity: int) -> Iterator[tuple[str, str]]:
    body = world.get(entity, Body)
    yield "speed", f"{length(body.vx, body.vy):.1f} cells/{'s' if world.rate > 1 else 'turn'}"
    across, down = round(body.vx, 1), round(body.vy, 1)
    if across or down:
        parts = (abs(across), "left" if across < 0 else "right"), (abs(down), "up" if down < 0 else "down")
        yield "moving", ", ".join(f"{amount} {way}" for amount, way in parts if amount)
    yield "size", f"{round(body.width, 2):g} by {round(body.height or body.width, 2):g} cells"
    if body.angle or body.spin:
        yield "turned", f"{round(body.angle) % 360} degrees"
    if body.gravity:
        yield "support", "climbing" if body.climbing else "standing" if body.grounded else "in the air"
