"""The bot for games of eating and not being caught."""

from collections import deque
from typing import NamedTuple

from ecs_games.board.fitting import next_cell
from ecs_games.board.paths.ways import Ways, onward, ways_admitting, ways_for
from ecs_games.board.stepping import can_step
from ecs_games.components import (
    STILL,
    Cell,
    Eaten,
    Flashing,
    Forager,
    Kind,
    Player,
    Position,
    Trail,
    Velocity,
    Waiting,
)
from ecs_games.components.values import opposite
from ecs_games.core.dice import Dice
from ecs_games.core.world import World
from ecs_games.systems.ai.bots import bot as plays
from ecs_games.systems.grid.presses import ACTIONS_OF_PLAYER
from ecs_games.systems.lifecycle.validation import Clash

_SAFE_DEPTH = 12
_MARGIN = 1
_HUNTING_RANGE = 9
# Food with no sure way on from it counts as this much further.
_RISKY_FOOD = 4
_RETHINK_TICKS, _PATIENCE_TICKS = 8, 200
_NEVER = 10**9


class _Outlook(NamedTuple):
    safety: int
    steps_to_food: int


@plays(Forager)
def forage(world: World) -> list[str]:
    """Of the ways that leave room to escape, take the one that is nearest to food."""
    commands = []
    for entity, position, velocity, player, bot in world.query(Position, Velocity, Player, Forager):
        nimble = player.control != "drive" and world.tick % _RETHINK_TICKS == 0
        if world.schedule.frozen or not (velocity.arrived or nimble):
            continue
        ways, trail = ways_for(world, entity), world.find(entity, Trail)
        danger, food = _danger(world, bot), _food(world, bot, ways, position.cell)
        # Its own dice, since a bot must leave the world as it found it.
        dice, options = Dice(world.tick), []
        for action, direction in ACTIONS_OF_PLAYER[player.number].items():
            backward = direction == opposite(velocity.heading)
            first = next_cell(world, position.cell, direction, entity)
            allowed = direction in player.ways and not (backward and player.control == "drive")
            if first is not None and allowed and can_step(world, entity, direction):
                if trail is None:
                    outlook = _look(ways, position.cell, first, danger, food)
                else:
                    outlook = _look_past_body(world, position.cell, first, danger, food, trail)
                # A bias against turning back stops dithering, and a toss between equals stops circling.
                cost = outlook.steps_to_food + 2 * backward
                options.append((-outlook.safety, cost, dice.below(100), direction, action))
        if options and (min(options)[3] != velocity.heading or player.turns):
            commands.append(min(options)[4])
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
    return prey or {
        found.cell for other in world.entities.named(bot.seeks) if (found := world.find(other, Position))
    }


def _danger(world: World, bot: Forager) -> dict[Cell, int]:
    """The fewest steps in which an enemy could be in each cell."""
    soonest: dict[Cell, int] = {}
    for enemy in world.every(bot.avoids) if bot.avoids else ():
        position, velocity = world.find(enemy, Position), world.find(enemy, Velocity)
        if not position or _is_prey(world, bot, enemy) or world.has(enemy, Eaten) or world.has(enemy, Waiting):
            continue
        ways = ways_for(world, enemy)
        fronts = {(position.cell, velocity.heading if velocity else STILL)}
        seen = set(fronts)
        for steps in range(_SAFE_DEPTH + _MARGIN + 1 if velocity else 1):
            for cell, _ in fronts:
                soonest[cell] = min(soonest.get(cell, _NEVER), steps)
            fronts = {(end, way) for cell, came in fronts for way, end in onward(ways[cell], came)} - seen
            seen |= fronts
    return soonest


def _look(ways: Ways, origin: Cell, first: Cell, danger: dict[Cell, int], food: set[Cell]) -> _Outlook:
    """Flood the cells that it can reach before an enemy. Food is best with a way on from it."""
    if danger.get(first, _NEVER) <= 1 + _MARGIN:
        return _Outlook(danger[first] - 3, _NEVER)
    seen = {origin, first}
    # Each cell of the front, with the steps to the first food on the way to it.
    front = {first: 1 if first in food else _NEVER}
    best, depth, cornered = _NEVER, 1, False
    while True:
        ahead: dict[Cell, int] = {}
        for cell, to_food in front.items():
            exits = [end for _, end in ways[cell] if end not in seen]
            safe = [
                end for end in exits if depth >= _SAFE_DEPTH or danger.get(end, _NEVER) > depth + 1 + _MARGIN
            ]
            cornered = cornered or len(safe) < len(exits)
            # A dead end will do if there is time to come out of it again.
            if depth >= _SAFE_DEPTH or (not exits and danger.get(origin, _NEVER) > 2 * depth + 2):
                best = min(best, to_food)
            best = min(best, to_food + _RISKY_FOOD)
            for end in safe:
                ahead[end] = min(ahead.get(end, _NEVER), to_food, depth + 1 if end in food else _NEVER)
        if not ahead or (best < _NEVER and depth >= _SAFE_DEPTH):
            escapes = depth >= _SAFE_DEPTH or not (cornered or danger.get(origin, _NEVER) <= 2 * depth + 2)
            return _Outlook(_NEVER if escapes else depth, best)
        seen.update(ahead)
        front, depth = ahead, depth + 1


def _look_past_body(
    world: World, origin: Cell, first: Cell, danger: dict[Cell, int], food: set[Cell], trail: Trail
) -> _Outlook:
    """The same for one that cannot turn back: it must find room, or come to where its tail has been."""
    cells = [found.cell for each in reversed(trail.segments) if (found := world.find(each, Position))]
    body = {cell: _NEVER if trail.endless else trail.growth + at for at, cell in enumerate(cells, 2)}
    ways = world.cache.until_restore(_through_bodies)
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
            break
        for _, end in ways[cell]:
            if end not in steps and body.get(end, 0) <= depth + 1:
                steps[end] = depth + 1
                frontier.append(end)
    # It may circle for ever on its shortest way, if eating is never safe by it.
    restless = world.tick // _PATIENCE_TICKS % 4 == 3 and 4 * len(body) > world.board.width * world.board.height
    safety = _NEVER if way_out and (depth >= _SAFE_DEPTH or not danger) else len(steps)
    return _Outlook(safety, min(to_food, 2) if restless else to_food)


def _through_bodies(world: World) -> Ways:
    kinds = {trail.kind for _, trail in world.query(Trail) if not trail.endless}
    plain = ways_admitting(world, ())
    return Ways(
        world,
        plain.traveller,
        lambda solid: any(world.matches(solid, k) for k in kinds) or plain.despite(solid),
    )


@Clash.on(Forager)
def no_keys_to_press(kind: Kind) -> str | None:
    return (
        None if kind.find(Player) else 'forager only presses a player\'s keys; add player, or use ai = "chase"'
    )
