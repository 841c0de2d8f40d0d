"""Climbing and jumping, for bodies that have gravity."""

from math import floor, sqrt

from ecs_games.board.bodies import SKIN, halves, lines
from ecs_games.components import Body, Jumper, Ladder, Player, Velocity
from ecs_games.core.events import Signal
from ecs_games.core.system import Phase, system
from ecs_games.core.world import World

_LET_GO = 0.45
"""The part of its upward speed that is left when the key is let go."""


@system(Phase.THINK, needs=Body)
def climbing(world: World) -> None:
    """Take hold of a `ladder` on heading up or down it, and let go on leaving it."""
    for _, body, velocity in world.query(Body, Velocity):
        way = velocity.heading[1]
        if not (body.gravity and (way or body.climbing)):
            continue
        # Going down, it reaches for the ladder under its feet. A leap past one is not cut short.
        rows = lines(body.y + 3 * SKIN * (way > 0), halves(body)[1])[-1:]
        is_on = any(world.at(floor(body.x + 0.5), row, Ladder) for row in rows)
        takes_hold = is_on and (body.climbing or body.vy > -velocity.speed)
        if takes_hold != body.climbing:
            body.climbing, body.vy = takes_hold, 0.0 if takes_hold else max(body.vy, 0.0)


@system(Phase.THINK, needs=Jumper)
def jumping(world: World) -> None:
    """Make each `jumper` jump when its player says. Emit the signal `jumped`."""
    for entity, body, jumper, player in world.query(Body, Jumper, Player):
        action = jumper.action if player.number == 1 or "." in jumper.action else f"p2.{jumper.action}"
        pressed, held = action in world.controls.pressed, action in world.controls.held
        # Where one key does both, it climbs.
        pressed = pressed and not (body.climbing and action.endswith("up"))
        grace, has_footing = world.ticks(jumper.grace) + 1, body.grounded or body.climbing
        jumper.footing_for = grace if has_footing else max(jumper.footing_for - 1, 0)
        jumper.wanted_for = grace if pressed else max(jumper.wanted_for - 1, 0)
        jumper.used = 0 if has_footing else jumper.used
        if jumper.wanted_for and (jumper.footing_for or jumper.used < jumper.in_air):
            jumper.used += not jumper.footing_for
            jumper.footing_for = jumper.wanted_for = 0
            body.vy, body.climbing, jumper.held = -sqrt(2 * body.gravity * jumper.cells), False, held
            world.emit(Signal("jumped", entity))
        elif jumper.held and not (held and body.vy < 0):
            jumper.held = False
            body.vy *= _LET_GO if body.vy < 0 else 1
