"""Pac-Man. Play it with `ecs-games play examples/pacman`.

The built-in systems steer and move everyone. This file says where ghosts aim, and what a touch does.
"""

from ecs_games import (
    AI,
    LEFT,
    Change,
    Check,
    Collider,
    Extends,
    Game,
    Hidden,
    Look,
    Phase,
    Player,
    Position,
    Velocity,
    World,
    component,
    effects,
    resource,
    system,
)
from ecs_games.board import facing
from ecs_games.components import (
    Cell,
    Eaten,
    Flashing,
    Frightened,
    Hunter,
    Leaving,
    Looks,
    Release,
    Resident,
    Speeds,
    Waves,
)

SIZE = 1.6


@component(frozen=True)
class Dot:
    points: int = 10
    scares_for: float = 0.0
    """In seconds."""


@component
class Dying:
    """Pac-Man has been caught."""


@resource
class Bounty:
    points: int = 200
    """For the next ghost that is eaten."""


def ambush(world: World, ghost: int, prey: int) -> Cell:
    """Pinky aims four cells ahead of Pac-Man."""
    x, y = world.get(prey, Position).cell
    dx, dy = facing(world.get(prey, Velocity))
    return x + 4 * dx, y + 4 * dy


def pincer(world: World, ghost: int, prey: int) -> Cell:
    """Inky aims at the far side of Pac-Man from Blinky, so the two close in from both sides."""
    x, y = world.get(prey, Position).cell
    for blinky in world.every("blinky"):
        behind = world.get(blinky, Position)
        return 2 * x - behind.x, 2 * y - behind.y
    return x, y


@system(Phase.RULES)
def eat_dots(world: World) -> None:
    for _, entity in world.touches(Player, Dot):
        dot = world.get(entity, Dot)
        world.despawn(entity)
        world.variables["score"] += dot.points
        effects.sound(world, "power" if dot.scares_for else "chomp")
        if dot.scares_for:
            effects.frighten(world, Hunter, dot.scares_for)
            world.set_resource(Bounty())


@system(Phase.RULES)
def eat_ghosts(world: World) -> None:
    bounty = world.resource(Bounty)
    for _, ghost in world.touches(Player, Frightened):
        effects.send_home(world, ghost)
        effects.popup(world, str(bounty.points), at=ghost)
        effects.sound(world, "bonus")
        effects.freeze(world, 0.5)
        world.variables["score"] += bounty.points
        bounty.points *= 2


@system(Phase.RULES)
def get_caught(world: World) -> None:
    for pacman, ghost in world.touches(Player, Hunter):
        if not (world.has(ghost, Frightened) or world.has(ghost, Eaten)):
            effects.give(world, pacman, Dying())
            effects.give(world, Hunter, Hidden())
            effects.sound(world, "die")
            effects.freeze(world, 1.8)
            # Timers stop during a freeze, so this one runs as soon as the freeze ends.
            effects.wait(world, 0, lose_a_life)
            return


def lose_a_life(world: World) -> None:
    world.variables["lives"] -= 1
    if world.variables["lives"] > 0:
        effects.respawn(world, "actor")
        effects.say(world, "READY!", seconds=1.5)
        effects.freeze(world, 1.5)


game = Game(
    "pacman",
    title="Pac-Man",
    about="Clear the maze. Each ghost hunts you in its own way.",
    levels="levels/*.txt",
    lives=3,
    edges="wrap",
    kinds={
        "actor": [Velocity(LEFT), Speeds(full=7.5)],
        "ghost": [
            Extends("actor"),
            AI("target"),
            Change(Speeds, normal=90, when={Eaten: 200, Frightened: 55}),
            Look("ghost", size=SIZE),
            Looks(
                {
                    Eaten: Look("eyes", "white", SIZE),
                    Flashing: Look("scared", "white", SIZE),
                    Frightened: Look("scared", "blue", SIZE),
                }
            ),
        ],
        "blinky": [Extends("ghost"), Change(Look, color="red"), Hunter(corner="top-right"), Resident(0)],
        "pinky": [Extends("ghost"), Change(Look, color="pink"), Hunter(aim=ambush), Resident(1)],
        "inky": [
            Extends("ghost"),
            Change(Look, color="cyan"),
            Hunter(aim=pincer, corner="bottom-right"),
            Resident(2, dots=20),
        ],
        "clyde": [
            Extends("ghost"),
            Change(Look, color="orange"),
            Hunter(shy=8, corner="bottom-left"),
            Resident(3, dots=40),
        ],
        "pacman": [
            Extends("actor"),
            Player("steer"),
            Look("chomper", "yellow", SIZE),
            Looks({Dying: Look("wilting", "yellow", SIZE)}),
        ],
    },
    legend={
        "#": [Look("maze", "blue"), Collider()],
        "-": [Look("bar", "pink"), Collider(admits=(Leaving, Eaten))],
        ".": [Look("dot", "peach"), Dot()],
        "o": [Look("circle", "peach", blink=3), Dot(points=50, scares_for=6)],
        "P": "pacman",
        "1": "blinky",
        "2": "pinky",
        "3": "inky",
        "4": "clyde",
    },
    # The ghosts scatter to their corners and chase by turns, and leave their house as dots are eaten.
    parts=[Waves((7, 20, 7, 20, 5)), Release(dot=Dot)],
    check=Check(exactly_one=(Player,), reachable=(Dot,)),
    win=lambda world: not world.count(Dot),
)
