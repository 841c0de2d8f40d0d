"""Tetris. Play it with `ecs-games play examples/tetris`.

A piece is one entity whose Collider covers four cells, so the built-in systems shift it and make it fall.
When it lands, it becomes four blocks.
"""

from dataclasses import replace

from ecs_games import (
    DOWN,
    LEFT,
    RIGHT,
    Blocked,
    Canvas,
    Collider,
    Game,
    Look,
    Phase,
    Player,
    Position,
    Velocity,
    World,
    component,
    effects,
    resource,
    state,
    system,
)
from ecs_games.board import fits
from ecs_games.components import Cell, Hud

# Each piece's colour, and its cells as offsets from the cell that it rotates round.
PIECES: dict[str, tuple[str, tuple[Cell, ...]]] = {
    "I": ("cyan", ((-1, 0), (0, 0), (1, 0), (2, 0))),
    "O": ("yellow", ((0, -1), (1, -1), (0, 0), (1, 0))),
    "T": ("purple", ((0, -1), (-1, 0), (0, 0), (1, 0))),
    "S": ("green", ((0, -1), (1, -1), (-1, 0), (0, 0))),
    "Z": ("red", ((-1, -1), (0, -1), (0, 0), (1, 0))),
    "J": ("blue", ((-1, -1), (-1, 0), (0, 0), (1, 0))),
    "L": ("orange", ((1, -1), (-1, 0), (0, 0), (1, 0))),
}
KICKS = ((0, 0), (-1, 0), (1, 0), (0, 1), (-2, 0), (2, 0))
"""The shifts to try, in order, until a rotated piece fits."""
POINTS = (0, 100, 300, 500, 800)
"""For clearing 0, 1, 2, 3 and 4 rows at once."""


@component
class Tetromino:
    turns: bool = True


@component
class Rubble:
    """A block that has landed."""


@resource
class Bag:
    """One of each piece, shuffled, so that the player never waits long for any of them."""

    left: list[str] = state(list[str]())


@system(Phase.INPUT)
def rotate(world: World) -> None:
    if "up" not in world.controls.pressed and "rotate" not in world.controls.pressed:
        return
    for piece, position, collider, tetromino in world.query(Position, Collider, Tetromino):
        turned = tuple((-y, x) for x, y in collider.cells)
        for dx, dy in KICKS if tetromino.turns else ():
            cell = (position.x + dx, position.y + dy)
            if fits(world, piece, cell, turned):
                position.cell = cell
                world.add(piece, replace(collider, cells=turned))
                effects.sound(world, "turn")
                break


@system(Phase.INPUT)
def drop(world: World) -> None:
    for piece, position, velocity, _ in world.query(Position, Velocity, Tetromino):
        # Rows a second. It falls faster with every ten lines, and while Down is held.
        velocity.speed = 1.5 * 1.3 ** min(world.variables["lines"] // 10, 12)
        if "down" in world.controls.held:
            velocity.speed = max(velocity.speed, 20)
        if "drop" in world.controls.pressed:
            position.cell = landing_cell(world, piece)
            world.emit(Blocked(piece, None, DOWN))


@system(Phase.RULES)
def lock(world: World) -> None:
    for bump in world.events(Blocked):
        piece = bump.entity
        if bump.direction != DOWN or not world.has(piece, Tetromino):
            continue
        x, y = landing_cell(world, piece)
        for dx, dy in world.get(piece, Collider).cells:
            world.place("rubble", x + dx, y + dy, world.get(piece, Look))
        world.despawn(piece)
        effects.sound(world, "drop")


@system(Phase.RULES, on=Blocked)
def clear_rows(world: World) -> None:
    columns = range(world.board.width)
    full = [y for y in range(world.board.height) if all(world.at(x, y, Rubble) for x in columns)]
    if not full:
        return
    for block, position, _ in world.query(Position, Rubble):
        if position.y in full:
            effects.burst(world, world.get(block, Look).color, at=block)
            world.despawn(block)
        else:
            position.y += sum(row > position.y for row in full)
    world.variables["lines"] += len(full)
    world.variables["score"] += POINTS[min(len(full), 4)]
    effects.sound(world, "clear")


@system(Phase.RULES)
def deal(world: World) -> None:
    if world.count(Tetromino):
        return
    bag = world.resource(Bag).left
    if len(bag) < 2:
        refill = list(PIECES)
        world.random.shuffle(refill)
        bag += refill
    top = ((world.board.width - 1) // 2, 1)
    piece = world.place(bag.pop(0), *top)
    if not fits(world, piece, top):
        effects.lose(world)


@system(Phase.RENDER)
def draw_shadow(world: World, canvas: Canvas) -> None:
    """Show where the piece would land."""
    for piece, collider, look, _ in world.query(Collider, Look, Tetromino):
        x, y = landing_cell(world, piece)
        for dx, dy in collider.cells:
            canvas.sprite(x + dx, y + dy, "outline", look.color)


def landing_cell(world: World, piece: int) -> Cell:
    x, y = world.get(piece, Position).cell
    while fits(world, piece, (x, y + 1)):
        y += 1
    return x, y


def next_piece(world: World) -> str:
    return "".join(world.resource(Bag).left[:1])


def piece_kind(name: str) -> list[object]:
    color, cells = PIECES[name]
    return [
        Tetromino(turns=name != "O"),
        Look("block", color),
        Collider("sensor", cells=cells),
        Velocity(DOWN, motion="jump"),
        Player(ways=(LEFT, RIGHT), repeat=0.05),
    ]


game = Game(
    "tetris",
    about="Fill rows to clear them.",
    levels="levels/*.txt",
    after_win="stop",
    variables={"lines": 0},
    keys={"rotate": "x", "drop": "space"},
    hud=Hud(("score", "high_score", "lines", next_piece), grid=True),
    kinds={
        "rubble": [Look("block", "gray"), Collider(), Rubble()],
        **{name: piece_kind(name) for name in PIECES},
    },
    legend={"#": "rubble", ".": []},
)
