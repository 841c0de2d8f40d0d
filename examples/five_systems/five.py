"""The five main systems of Pac-Man, each as simple as it can be. Each replaces the built-in one.

Try them with `ecs-games play examples/five_systems`, and test them with `pytest examples/five_systems`.
"""

from ecs_games import (
    AI,
    Canvas,
    Hidden,
    Look,
    Moved,
    Player,
    Position,
    Touched,
    Velocity,
    World,
    system,
)
from ecs_games.board import can_step, step
from ecs_games.components import CELL, COMPASS, Frightened, Hunter


@system(replaces="player_input")
def my_input(world: World) -> None:
    """Reads the controls. Writes the player's heading."""
    for entity, player, velocity in world.query(Player, Velocity):
        for action in world.controls.pressed:
            if action in COMPASS:
                player.turns = (COMPASS[action],)
        # A turn is remembered until that way is open, so it can be pressed early.
        if player.turns and can_step(world, entity, player.turns[0]):
            velocity.heading = player.turns[0]
            player.turns = ()


@system(replaces="movement")
def my_movement(world: World) -> None:
    """Reads each Velocity. Writes each Position, through `step`, which stops at walls."""
    for entity, _, velocity in world.query(Position, Velocity):
        # Progress across a cell is a whole number, from 0 to CELL.
        velocity.progress += round(velocity.speed * CELL / world.rate)
        if velocity.progress >= CELL:
            velocity.progress -= CELL
            step(world, entity, velocity.heading)


@system(replaces="collision")
def my_collision(world: World) -> None:
    """Reads the steps just taken. Emits Touched, and the game's rules decide what that means."""
    steps, pairs = world.events(Moved), set()
    for moved in steps:
        others = list(world.at(*moved.end))
        # Two that swap cells have met on the way.
        others += [each.entity for each in steps if (each.start, each.end) == (moved.end, moved.start)]
        for other in others:
            if other != moved.entity:
                pairs.add((min(moved.entity, other), max(moved.entity, other)))
    for first, second in sorted(pairs):
        world.emit(Touched(first, second))


@system(replaces="ghost_targeting")
def my_ghost_targeting(world: World) -> None:
    """Reads the player's Position and heading. Writes each ghost's target, and `steering` heads for it."""
    for _, position, velocity, _ in world.query(Position, Velocity, Player):
        dx, dy = velocity.heading
        for _, ai, hunter in world.query(AI, Hunter):
            ai.target = (position.x + dx * hunter.ahead, position.y + dy * hunter.ahead)


@system(replaces="render")
def my_render(world: World, canvas: Canvas) -> None:
    """Reads each Position and Look. Writes only to the canvas."""
    for entity, position, look in world.query(Position, Look, without=Hidden):
        if world.matches(entity, "wall"):
            canvas.sprite(position.x, position.y, "block", look.color)
        elif world.has(entity, Frightened):
            canvas.sprite(position.x, position.y, "scared", "blue")
        else:
            velocity = world.find(entity, Velocity) or Velocity()
            canvas.sprite(position.x, position.y, look.shape, look.color, facing=velocity.heading)
