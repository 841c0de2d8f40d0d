"""Snake. Play it with `ecs-games play examples/snake`.

Only the head moves. It leaves a segment in each cell that it comes from, and the oldest segment is taken away.
"""

from ecs_games import (
    DOWN,
    LEFT,
    RIGHT,
    UP,
    Change,
    Collider,
    Extends,
    Game,
    Look,
    Moved,
    Phase,
    Player,
    Velocity,
    World,
    component,
    effects,
    system,
)
from ecs_games.components import Hud, Lifetime

TOP_SPEED = 15.0
APPLES_FOR_A_STAR = 5


@component
class Head:
    length: int = 3
    """How many segments follow it."""
    eaten: int = 0


@component
class Segment:
    """A part of the body. Those in a level are made from left to right, so draw the tail on the left."""


@component
class Food:
    points: int = 1


@system(Phase.START)
def serve_first_apple(world: World) -> None:
    if not world.count(Food):
        effects.spawn(world, "apple", at="random")


# This is in MOVE, so that the tail has gone before collisions are looked for.
@system(Phase.MOVE)
def slither(world: World) -> None:
    for step in world.events(Moved):
        if head := world.find(step.entity, Head):
            world.place("segment", *step.start)
            # Entities are listed oldest first, and the oldest segment is the tail.
            for tail in world.every(Segment)[: -head.length]:
                world.despawn(tail)


@system(Phase.RULES)
def eat(world: World) -> None:
    for snake, food in world.touches(Head, Food):
        head, velocity = world.get(snake, Head), world.get(snake, Velocity)
        head.length += 1
        velocity.speed = min(velocity.speed + 0.15, TOP_SPEED)
        world.variables["score"] += world.get(food, Food).points
        effects.sound(world, "eat")
        effects.burst(world, world.get(food, Look).color, at=food)
        if world.matches(food, "apple"):
            head.eaten += 1
            effects.spawn(world, "apple", at="random")
            if head.eaten % APPLES_FOR_A_STAR == 0:
                effects.spawn(world, "star", at="random")
        world.despawn(food)


@system(Phase.RULES)
def crash(world: World) -> None:
    if world.bumps(Head) or world.touches(Head, Segment):
        effects.burst(world, "lime", at=Head)
        effects.shake(world)
        effects.lose(world)


game = Game(
    "snake",
    about="Eat, grow, and keep out of your own way.",
    levels="levels/*.txt",
    after_win="stop",
    edges="wrap",
    hud=Hud(("score", "high_score"), chequered=True),
    kinds={
        "head": [Look("snake_head", "lime"), Head(), Player("drive"), Velocity(speed=7, motion="slide")],
        "segment": [Look("snake", "green", size=1.35), Segment()],
        "apple": [Look("apple", "red"), Food()],
        "star": [Look("star", "gold", blink=2), Food(points=5), Lifetime(seconds=5)],
    },
    legend={
        "#": [Look("wall", "slate"), Collider()],
        ">": [Extends("head"), Change(Velocity, heading=RIGHT)],
        "<": [Extends("head"), Change(Velocity, heading=LEFT)],
        "^": [Extends("head"), Change(Velocity, heading=UP)],
        "v": [Extends("head"), Change(Velocity, heading=DOWN)],
        "o": "segment",
        "*": "apple",
    },
    # A new apple comes at once, so there is none only when the snake fills the board.
    win=lambda world: not world.count(Food),
)
