"""The bot for games of eating and not being caught."""

from collections import deque
from typing import NamedTuple

from ecs_games.components import (
    STILL,
    Cell,
    Eaten,
    Flashing,
    Forager,
    Player,
    Position,
    Trail,
    Velocity,
    Waiting,
)
from ecs_games.components.values import opposite
from ecs_games.core.world import World
from ecs_games.systems.input import ACTIONS_OF_PLAYER
from ecs_games.systems.terrain import Ways, is_open, next_cell, ways_admitting, ways_for

_HORIZON = 24
_SAFE_DEPTH = 14
_MARGIN = 1
_HUNTING_RANGE = 9
_RETHINK_TICKS = 4
_NEVER = 10**9


class _Outlook(NamedTuple):
    safety: int
    steps_to_food: int


def forage(world: World) -> list[str]:
    """Of the ways that leave room to escape, take the one that is nearest to food."""
    commands = []
    for entity, position, velocity, player, bot in world.query(Position, Velocity, Player, Forager):
        nimble = player.control != "drive" and world.tick % _RETHINK_TICKS == 0
        if not (velocity.arrived or nimble):
            continue
        ways = ways_for(world, entity)
        danger, food = _danger(world, bot), _food(world, bot, ways, position.cell)
        trail = world.find(entity, Trail)
        options = []
        for action, direction in ACTIONS_OF_PLAYER[player.number].items():
            backward = direction == opposite(velocity.heading)
            first = next_cell(world, position.cell, direction, entity)
            allowed = direction in player.ways and not (backward and player.control == "drive")
            if first is not None and allowed and is_open(world, entity, position.cell, direction):
                outlook = _look(world, ways, position.cell, first, danger, food, trail)
                # A small bias against turning back keeps it from dithering between two pellets.
                options.append((-outlook.safety, outlook.steps_to_food + backward, action, direction))
        if options and (min(options)[3] != velocity.heading or player.turns):
            commands.append(min(options)[2])
    return commands


def _is_prey(world: World, bot: Forager, entity: int) -> bool:
    return bot.hunts is not None and world.matches(entity, bot.hunts) and not world.has(entity, Flashing)


def _food(world: World, bot: Forager, ways: Ways, cell: Cell) -> set[Cell]:
    prey = {
        position.cell
        for other in (world.every(bot.hunts) if bot.hunts else ())
        if _is_prey(world, bot, other)
        and (position := world.find(other, Position))
        and ways.distances(cell).get(position.cell, _NEVER) <= _HUNTING_RANGE
    }
    return prey or {found.cell for other in world.members(bot.seeks) if (found := world.find(other, Position))}


def _danger(world: World, bot: Forager) -> dict[Cell, int]:
    """The fewest steps in which an enemy could be in each cell."""
    soonest: dict[Cell, int] = {}
    for enemy in world.every(bot.avoids) if bot.avoids else ():
        position, velocity = world.find(enemy, Position), world.find(enemy, Velocity)
        if not position or _is_prey(world, bot, enemy) or world.has(enemy, Eaten) or world.has(enemy, Waiting):
            continue
        ways = ways_for(world, enemy)
        heading = velocity.heading if velocity else STILL
        steps = {position.cell: 0}
        frontier = deque([position.cell] if velocity else [])
        while frontier:
            cell = frontier.popleft()
            for direction, end in ways[cell] if steps[cell] < _HORIZON else ():
                if end not in steps:
                    # It seldom turns back, so the way behind it counts as longer.
                    behind = cell == position.cell and direction == opposite(heading) and len(ways[cell]) > 1
                    steps[end] = steps[cell] + (4 if behind else 1)
                    frontier.append(end)
        for cell, count in steps.items():
            soonest[cell] = min(soonest.get(cell, _NEVER), count)
    return soonest


def _look(
    world: World,
    ways: Ways,
    origin: Cell,
    first: Cell,
    danger: dict[Cell, int],
    food: set[Cell],
    trail: Trail | None,
) -> _Outlook:
    """Flood the cells that it can reach before an enemy does, and after its own body has left them."""
    body: dict[Cell, int] = {}
    if trail is not None:
        cells = [found.cell for each in reversed(trail.segments) if (found := world.find(each, Position))]
        body = {cell: _NEVER if trail.endless else trail.growth + at for at, cell in enumerate(cells, 2)}
        ways = world.derived(_through_bodies)
    steps = {origin: 0, first: 1}
    frontier = deque([first])
    to_food, depth, way_out = _NEVER, 0, False
    while frontier:
        cell = frontier.popleft()
        if steps[cell] + _MARGIN >= danger.get(cell, _NEVER):
            continue
        depth = steps[cell]
        to_food = min(to_food, depth) if cell in food else to_food
        way_out = way_out or cell in body or len(steps) > 2 * len(body) + _SAFE_DEPTH
        if to_food < _NEVER and way_out and (depth >= _SAFE_DEPTH or not danger):
            return _Outlook(_NEVER, to_food)
        for _, end in ways[cell]:
            if end not in steps and body.get(end, 0) <= depth + 1:
                steps[end] = depth + 1
                frontier.append(end)
    if trail is not None:
        return _Outlook(_NEVER if way_out and (depth >= _SAFE_DEPTH or not danger) else len(steps), to_food)
    cornered = any(count + _MARGIN >= danger.get(cell, _NEVER) for cell, count in steps.items())
    crowded = danger.get(origin, _NEVER) <= 2 * depth + 4
    return _Outlook(depth if depth < _SAFE_DEPTH and (cornered or crowded) else _NEVER, to_food)


def _through_bodies(world: World) -> Ways:
    kinds = {trail.kind for _, trail in world.query(Trail) if not trail.endless}
    plain = ways_admitting(world, ())
    return Ways(world, 0, lambda solid: any(world.matches(solid, k) for k in kinds) or plain.passes(solid))
