"""Matches: when a piece locks or blocks come into line, let the pile settle, clear the line, and repeat."""

from ecs_games.components import Block, Cell, Falling, Kind, Matches, Position
from ecs_games.core.changes import ChangeReader
from ecs_games.core.events import Signal
from ecs_games.core.schedule.system import Phase, system
from ecs_games.core.world import World
from ecs_games.systems.blocks.clearing import announce, begin_clearing, count_up, set_dealer_waiting, vanish
from ecs_games.systems.blocks.events import Locked
from ecs_games.systems.blocks.lining_up import in_runs
from ecs_games.systems.grid.falling import lose_footing

_MOST_DOUBLINGS = 10


@system(Phase.RULES, needs=Matches)
def clear_matches(world: World) -> None:
    """Clear and score matches. Emit the signals `cleared`, `cascaded`, `settled` and `level_up`."""
    rules = world.resource(Matches)
    if world.events(Locked) or _has_come_into_line(world, rules):
        rules.settling, rules.cascade = True, 0
        set_dealer_waiting(world, True)
    if rules.left:
        rules.left -= 1
        if not rules.left:
            count_up(world, rules, len(vanish(world)))
    if rules.left or not rules.settling:
        return
    lose_footing(world)
    if world.query(Falling, Block):
        return
    if cells := sorted(in_runs(pile(world), rules.length)):
        _score(world, rules, cells)
        begin_clearing(world, rules, cells)
    else:
        rules.settling = False
        set_dealer_waiting(world, False)
        world.emit(Signal("settled"))


def _watch(world: World) -> ChangeReader:
    return world.entities.watch()


def _has_come_into_line(world: World, rules: Matches) -> bool:
    """With no piece locking: by falling, by a push, by a rule, or as the level was drawn."""
    changed = world.cache.get(_watch).pending()
    if not changed or rules.settling or world.query(Falling, Block):
        return False
    # A block that has gone may have been the last that was falling.
    has_changed = any(world.has(entity, Block) or not world.exists(entity) for entity in changed)
    changed.clear()
    return has_changed and bool(in_runs(pile(world), rules.length))


def pile(world: World) -> dict[Cell, str]:
    return {position.cell: kind.name for _, position, kind, _ in world.query(Position, Kind, Block)}


def _score(world: World, rules: Matches, cells: list[Cell]) -> None:
    times = 2 ** min(rules.cascade, _MOST_DOUBLINGS)
    points = len(cells) * rules.points * times * world.variables["level"]
    world.variables["score"] += points
    announce(world, [f"CASCADE x{times}"] * (times > 1) + [f"+{points}"], min(y for _, y in cells))
    if rules.cascade:
        world.emit(Signal("cascaded"))
    rules.cascade += 1
