"""The snake that roams behind the menu, in a world of its own."""

import random

from ecs_games.board.heading import choose_later
from ecs_games.components import RIGHT, Collider, Edges, Kind, Look, Position, Trail, Velocity, component
from ecs_games.core.events import Blocked, Cue
from ecs_games.core.system import Phase, system
from ecs_games.core.world import World
from ecs_games.shell.clock import Clock
from ecs_games.shell.screen import Screen
from ecs_games.shell.visual_effects import VisualEffects
from ecs_games.systems import SYSTEMS, render

SEGMENTS = 12
_STRAIGHT_ON, _RESPAWN_TICKS = 0.7, 60
_WIDTH, _HEIGHT = 32, 20


@component
class Roamer:
    """Goes straight on most of the time, and otherwise turns to either side."""


@system(Phase.THINK)
def roam(world: World) -> None:
    for _, velocity, _ in world.query(Velocity, Roamer):
        if velocity.arrived:
            choose_later(velocity)
            if not world.random.chance(_STRAIGHT_ON):
                (dx, dy), side = velocity.heading, world.random.choice((-1, 1))
                velocity.heading = (-dy * side, dx * side)


@system(Phase.RULES)
def die_and_return(world: World) -> None:
    for blocked in world.events(Blocked):
        for part in (blocked.entity, *world.get(blocked.entity, Trail).segments):
            world.emit(Cue("burst", "lime", world.get(part, Position).cell))
            world.despawn(part)
        world.freeze(_RESPAWN_TICKS)
    if not world.frozen and not world.count("head"):
        x, y = world.random.below(_WIDTH - SEGMENTS) + SEGMENTS, world.random.below(_HEIGHT)
        trail = world.get(world.place("head", x, y), Trail)
        trail.segments.extend(world.place("segment", x - behind, y) for behind in range(1, SEGMENTS + 1))


def attract_world(seed: int) -> World:
    head = (Look("snake_head", "green"), Velocity(RIGHT, 6, "slide"), Trail("segment"), Roamer())
    kinds = {"head": Kind("head", head), "segment": Kind("segment", (Look("snake", "green"), Collider()))}
    world = World(_WIDTH, _HEIGHT, systems=(*SYSTEMS, roam, die_and_return), kinds=kinds, seed=seed)
    world.set_resource(Edges("wrap"))
    return world


class Attract:
    def __init__(self) -> None:
        self._world, self._clock, self._visuals = (
            attract_world(random.randrange(10**9)),
            Clock(),
            VisualEffects(),
        )

    def advance(self, seconds: float) -> None:
        self._visuals.advance(seconds)
        for _ in range(self._clock.ticks(seconds, 60)):
            self._world.step()
            for cue in self._world.events(Cue):
                self._visuals.cue(cue)

    def screen(self) -> Screen:
        return self._visuals.dress(render(self._world, easing=self._visuals.easing))
