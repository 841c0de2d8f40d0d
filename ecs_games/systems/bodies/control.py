"""Drive bodies: a player's keys or an `ai` choose a heading, and the body picks up speed that way."""

from ecs_games.board.angles import nearest_direction, pointing, scaled, sign
from ecs_games.board.bodies.geometry import centre_of, half_size, is_driven, ladder_at_feet, offset_to
from ecs_games.board.bodies.sweeping import wall_at
from ecs_games.board.paths.ways import shortest_way, ways_for
from ecs_games.board.proximity import nearest
from ecs_games.board.stepping import try_move
from ecs_games.board.support import ledge_at
from ecs_games.components import (
    AI,
    LEFT,
    RIGHT,
    STILL,
    UP,
    Body,
    Direction,
    Given,
    Kind,
    Player,
    Position,
    Pushable,
    Pusher,
    Thruster,
    Thrusting,
    Velocity,
)
from ecs_games.components.values import opposite
from ecs_games.core.schedule.system import Phase, system
from ecs_games.core.world import World
from ecs_games.rules.effects.gifts import set_tag
from ecs_games.systems.grid.presses import Gestures, Heeds, directions_in


def _directions_held(world: World, player: Player) -> tuple[Direction, ...]:
    return directions_in(world.controls.held + world.controls.pressed, player)


def _wanted_heading(world: World, player: Player) -> Direction:
    """Of two opposite keys, the newer counts."""
    x = y = 0
    for dx, dy in _directions_held(world, player):
        x, y = dx or x, dy or y
    return x, y


@system(Phase.INPUT, needs=Body)
def body_input(world: World) -> None:
    """Set the heading of a player's body from the keys that are held, or work its `thruster`."""
    for entity, _ in world.query(Thrusting):
        if _has_lost_thruster(world, entity):
            world.remove(entity, Thrusting)
    for entity, body, velocity, player in world.query(Body, Velocity, Player):
        if thruster := world.find(entity, Thruster):
            keys = _directions_held(world, player)
            body.angle += ((RIGHT in keys) - (LEFT in keys)) * thruster.turn / world.rate
            dx, dy = pointing(body.angle)
            push = (UP in keys) * thruster.power / world.rate
            body.vx += dx * push
            body.vy += dy * push
            velocity.last = nearest_direction(dx, dy)
            set_tag(world, entity, Thrusting, UP in keys)
        elif (wanted := _wanted_heading(world, player)) != STILL:
            velocity.heading = wanted
        elif player.ways and player.control == "step" and not world.has(entity, AI):
            velocity.heading = STILL


def _has_lost_thruster(world: World, entity: int) -> bool:
    """A game may also give `thrusting` by itself, as to show the flame of a ship that rules fly."""
    if all(world.has(entity, each) for each in (Body, Player, Thruster)):
        return False
    given, kind = world.find(entity, Given), world.find(entity, Kind)
    return not ((given and Thrusting in given.beneath) or (kind and kind.find(Thrusting)))


@system(Phase.THINK, needs=Body)
def body_steering(world: World) -> None:
    """Choose the heading of each body that has an `ai`."""
    for entity, _, body, velocity, ai in world.query(Position, Body, Velocity, AI):
        if (player := world.find(entity, Player)) and _wanted_heading(world, player) != STILL:
            continue
        ways = [way for way in ai.ways if not (body.gravity and way[1])] or [STILL]
        is_stuck = velocity.heading == STILL or _is_blocked(world, entity, body, velocity.heading)
        if ai.mode == "patrol" and is_stuck:
            velocity.heading = opposite(velocity.heading) if velocity.heading != STILL else ways[-1]
        elif ai.mode == "wander" and (is_stuck or (velocity.arrived and world.random.chance(0.3))):
            velocity.heading = world.random.choice(ways)
        elif ai.mode not in ("patrol", "wander"):
            dx, dy = _way_to_target(world, entity, body, velocity, ai)
            velocity.heading = dx * ((dx, 0) in ai.ways), dy * ((0, dy) in ai.ways)
        velocity.arrived = False


def _is_blocked(world: World, entity: int, body: Body, heading: Direction) -> bool:
    """Whether there is a solid in its way, or a drop ahead of its feet."""
    if any(way[0] * heading[0] + way[1] * heading[1] > 0 for way, _ in body.against):
        return True
    if not (body.gravity and body.grounded) or any(world.has(solid, Body) for _, solid in body.against):
        return False
    half_width, half_height = half_size(body)
    under = round(body.x + heading[0] * half_width), round(body.y + half_height + 0.5)
    return under in world.board and not (wall_at(world, entity, under) or ledge_at(world, under))


def _way_to_target(world: World, entity: int, body: Body, velocity: Velocity, ai: AI) -> Direction:
    cell, target = world.get(entity, Position).cell, None
    if ai.mode != "target":
        prey = nearest(world, cell, ai.of, but=entity)
        ai.target, target = (world.get(prey, Position).cell, centre_of(world, prey)) if prey else (None, None)
    if ai.target is None:
        return STILL
    seeks_path = ai.route == "shortest" and ai.target != cell
    if seeks_path and (found := shortest_way(ways_for(world, entity), cell, ai.target, ai.mode == "flee")):
        return found[0]
    dx, dy = offset_to(world, (body.x, body.y), target or ai.target)
    if ai.mode == "flee":
        return -sign(dx), -sign(dy)
    # It stops pushing early enough to come to rest on the target, or it would jitter round it.
    stopping_distance = velocity.speed * (body.ease / 2 + 1 / world.rate)
    return sign(dx, stopping_distance), sign(dy, stopping_distance)


@system(Phase.MOVE, needs=Body, before="portals")
def drive_bodies(world: World) -> None:
    """Accelerate each driven body toward its heading. With gravity, it goes up and down only on a ladder."""
    for entity, position, body, velocity in world.query(Position, Body, Velocity):
        if not is_driven(world, entity):
            continue
        heading, speed = velocity.heading, velocity.speed
        if body.climbing and (ladder := ladder_at_feet(world, body, heading[1])):
            speed *= ladder.haste
        vx, vy = (heading[0] * speed, heading[1] * speed) if body.gravity else scaled(*heading, speed)
        steers_vertically = body.climbing or not body.gravity
        if steers_vertically:
            vx, vy = _align_with_cell(world, entity, position, body, heading, speed) or (vx, vy)
        acceleration = max(speed, 1) / max(body.ease * world.rate, 1e-9)
        body.vx += min(max(vx - body.vx, -acceleration), acceleration)
        body.vy += min(max(vy - body.vy, -acceleration), acceleration) if steers_vertically else 0
        facing = (heading[0], 0) if body.gravity else heading
        velocity.last = velocity.last if facing == STILL else facing
        for way, solid in body.against if world.has(entity, Pusher) else ():
            pushable = world.find(solid, Pushable)
            if pushable and way == facing and way in (pushable.ways or [way]) and not world.has(solid, Body):
                try_move(world, solid, way)


def _align_with_cell(
    world: World, entity: int, position: Position, body: Body, heading: Direction, speed: float
) -> tuple[float, float] | None:
    """The velocity that slides a body round a corner or lines it up with a ladder, if it needs one."""
    is_blocked = any(way == heading for way, _ in body.against)
    ahead = position.x + heading[0], position.y + heading[1]
    if all(heading) or not (
        (is_blocked and not wall_at(world, entity, ahead)) or (body.climbing and heading[1])
    ):
        return None
    dx, dy = (min(max(gap * 12, -speed), speed) for gap in (position.x - body.x, position.y - body.y))
    return (heading[0] * speed, dy) if heading[0] else (dx, heading[1] * speed)


@Heeds.on(Thruster)
def thruster_keys(thruster: Thruster) -> dict[str, str]:
    return {"left": "turn left", "right": "turn right", "up": "thrust", "down": ""}


@Gestures.on(Thruster)
def thruster_gestures(thruster: Thruster) -> dict[str, str]:
    return {"together": "up", "drag left": "", "drag right": ""}


@Gestures.on(Body)
def body_gestures(body: Body) -> dict[str, str]:
    """One that walks is no paddle, and does not follow a finger."""
    return {"drag left": "", "drag right": ""} if body.gravity else {}
