"""The snake that roams beside the menu's title, in a world of its own."""

import random

from ecs_games.board.heading import choose_later
from ecs_games.components import RIGHT, Cell, Collider, Edges, Kind, Look, Position, Trail, Velocity, component
from ecs_games.core.events import Blocked, Cue
from ecs_games.core.schedule.system import Phase, system
from ecs_games.core.world import World
from ecs_games.scene.frame import draw_frame
from ecs_games.shell.clock import Clock
from ecs_games.shell.playing.visual_effects import VisualEffects
from ecs_games.shell.screen import Screen
from ecs_games.systems import SYSTEMS

SEGMENTS = 12
_STRAIGHT_ON, _RESPAWN_TICKS = 0.7, 60
_LANE, _SMALL_LANE = (52, 4), (17, 3)


@component
class Roamer:
    """Goes straight on most of the time, and otherwise turns to either side. It dies only when cornered."""


@system(Phase.THINK)
def roam(world: World) -> None:
    for _, position, velocity, _ in world.query(Position, Velocity, Roamer):
        if velocity.arrived:
            choose_later(velocity)
            dx, dy = velocity.heading
            ways = [way for way in ((dx, dy), (-dy, dx), (dy, -dx)) if _is_open(world, position, way)]
            turns = [way for way in ways if way != velocity.heading]
            if turns and not (velocity.heading in ways and world.random.chance(_STRAIGHT_ON)):
                velocity.heading = world.random.choice(turns)


def _is_open(world: World, position: Position, way: Cell) -> bool:
    x, y = (position.x + way[0]) % world.board.width, position.y + way[1]
    return (x, y) in world.board and not world.at(x, y)


@system(Phase.RULES)
def die_and_return(world: World) -> None:
    for blocked in world.events(Blocked):
        for part in (blocked.entity, *world.get(blocked.entity, Trail).segments):
            world.emit(Cue("burst", "lime", world.get(part, Position).cell))
            world.despawn(part)
        world.schedule.freeze(_RESPAWN_TICKS)
    if not world.schedule.frozen and not world.count("head"):
        x, y = SEGMENTS, world.random.below(world.board.height)
        trail = world.get(world.place("head", x, y), Trail)
        trail.segments.extend(world.place("segment", x - behind, y) for behind in range(1, SEGMENTS + 1))


def attract_world(seed: int, lane: Cell = _LANE) -> World:
    head = (Look("snake_head", "green"), Velocity(RIGHT, 6, "slide"), Trail("segment"), Roamer())
    kinds = {"head": Kind("head", head), "segment": Kind("segment", (Look("snake", "green"), Collider()))}
    world = World(*lane, systems=(*SYSTEMS, roam, die_and_return), kinds=kinds, seed=seed)
    # With headroom only the sides wrap.
    world.set_resource(Edges("wrap", headroom=1))
    return world


class Attract:
    def __init__(self, is_small: bool) -> None:
        self.is_small = is_small
        self._world = attract_world(random.randrange(10**9), _SMALL_LANE if is_small else _LANE)
        self._clock, self._visuals = Clock(), VisualEffects()

    def advance(self, seconds: float) -> None:
        self._visuals.advance(seconds)
        for _ in range(self._clock.ticks(seconds, 60)):
            self._world.step()
            for cue in self._world.events(Cue):
                self._visuals.cue(cue)

    def screen(self) -> Screen:
        return self._visuals.screen_of(draw_frame(self._world, easing=self._visuals.easing))
