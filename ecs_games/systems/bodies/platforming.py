"""Climbing and jumping, for bodies that have gravity."""

from math import sqrt

from ecs_games.board.bodies.geometry import cells_spanned, half_size, ladder_at_feet
from ecs_games.board.bodies.sweeping import X_AXIS, slide, wall_at
from ecs_games.components import Body, Jumper, Player, Velocity
from ecs_games.core.events import Signal
from ecs_games.core.schedule.system import Phase, system
from ecs_games.core.world import World
from ecs_games.systems.grid.presses import LongPress, action_for

_JUMP_CUT = 0.45
"""The part of its upward speed that is left when the key is let go."""
_CORNER_SLACK = 0.25
"""A head that would catch no more than this much of a ceiling slips past it."""


@system(Phase.THINK, needs=Body)
def climbing(world: World) -> None:
    """Take hold of a `ladder` on heading up or down it, and let go on leaving it."""
    for _, body, velocity in world.query(Body, Velocity):
        way = velocity.heading[1]
        if not (body.gravity and (way or body.climbing)):
            body.climbing = False
            continue
        has_landed = body.grounded and not way
        is_on = ladder_at_feet(world, body, way) is not None and not has_landed
        # A body that is jumping past a ladder does not grab it.
        takes_hold = is_on and (body.climbing or body.vy > -velocity.speed)
        if takes_hold != body.climbing:
            body.climbing, body.vy = takes_hold, 0.0 if takes_hold else max(body.vy, 0.0)


@system(Phase.THINK, needs=Jumper)
def jumping(world: World) -> None:
    """Make each `jumper` jump when its player says. Emit the signal `jumped`."""
    for entity, body, jumper, player in world.query(Body, Jumper, Player):
        action = action_for(player, jumper.action)
        pressed, held = action in world.controls.pressed, action in world.controls.held
        # On a ladder, up climbs and does not jump.
        pressed = pressed and not (body.climbing and action.endswith("up"))
        grace, is_supported = world.ticks(jumper.grace) + 1, body.grounded or body.climbing
        # Coyote time: it can still jump for a moment after it has left the ground.
        jumper.footing_for = grace if is_supported else max(jumper.footing_for - 1, 0)
        if body.vy < 0 and not body.climbing:
            # Thrown up by a spring, it has nothing to jump from.
            jumper.footing_for = 0
        # Jump buffering: a press shortly before landing still counts.
        jumper.wanted_for = grace if pressed else max(jumper.wanted_for - 1, 0)
        jumper.used = 0 if is_supported else jumper.used
        takeoff_vy = -sqrt(2 * body.gravity * jumper.cells)
        # A jump never slows a rise, so one that is rising faster keeps its jump for later.
        is_thrown = body.vy < takeoff_vy and not body.climbing
        if jumper.wanted_for and (jumper.footing_for or jumper.used < jumper.in_air) and not is_thrown:
            jumper.used += not jumper.footing_for
            jumper.footing_for = jumper.wanted_for = 0
            jumper.unaided_vy = body.vy if held and body.vy < 0 and not body.climbing else 0.0
            body.vy, body.climbing, jumper.held = takeoff_vy, False, held
            world.emit(Signal("jumped", entity))
        elif jumper.held:
            _cut_jump_short(jumper, body, held, is_thrown, world.rate)


def _cut_jump_short(jumper: Jumper, body: Body, held: bool, is_thrown: bool, rate: int) -> None:
    """Letting go takes away speed, but only from what the jump gave."""
    jumper.unaided_vy = min(jumper.unaided_vy + body.gravity / rate, 0.0)
    if held and body.vy < 0 and not is_thrown:
        return
    if body.vy < 0 and not is_thrown:
        body.vy = max(min(body.vy * _JUMP_CUT, jumper.unaided_vy), body.vy)
    jumper.held, jumper.unaided_vy = False, 0.0


@LongPress.on(Jumper)
def jump_until_landing(world: World, entity: int) -> dict[str, bool]:
    body, player = world.find(entity, Body), world.find(entity, Player)
    if not (body and player):
        return {}
    return {action_for(player, world.get(entity, Jumper).action): not (body.grounded or body.climbing)}


@system(Phase.THINK, needs=Jumper)
def slip_past_corners(world: World) -> None:
    """Move a rising `jumper` aside, where its head would only just catch a corner."""
    for entity, body, _ in world.query(Body, Jumper):
        if body.vy >= 0 or body.climbing:
            continue
        half_width, half_height = half_size(body)
        row = cells_spanned(body.y + body.vy / world.rate, half_height)[0]
        columns = cells_spanned(body.x, half_width)
        caught = [column for column in columns if wall_at(world, entity, (column, row))]
        if len(caught) == 1 < len(columns):
            away = 1 if caught[0] < body.x else -1
            overlap = 0.5 + half_width - abs(body.x - caught[0])
            # A body that is moving toward the corner is not pushed back.
            if overlap <= _CORNER_SLACK and body.vx * away >= 0:
                slide(world, entity, X_AXIS, away * overlap)
