"""What pytest adds to a failing test: the pictures, directions and worlds in it, in the game's own words."""

from collections import Counter
from collections.abc import Iterable, Iterator

from ecs_games.components import AI, CELL, Given, Kind, Lifetime, Position, Start, Velocity
from ecs_games.components.declare import declaration_of
from ecs_games.components.description import fields_of, is_built_in
from ecs_games.components.printing import holds_a_direction, print_value
from ecs_games.core.checks.runs import runs_of
from ecs_games.core.printing import name_for, print_entity
from ecs_games.core.schedule.system import System
from ecs_games.core.world import World
from ecs_games.play.playthrough import Playthrough
from ecs_games.rules.effects.timers import Call, Timers
from ecs_games.systems import expire, expire_given, grow_old, run_timers
from ecs_games.testing import Picture, TestGame, side_by_side

_MOST_SHOWN = 12
_FEW = 2
_ENTITY_FIELDS = ("entity", "other", "by", "first", "second")


def comparison(operator: str, left: object, right: object) -> list[str] | None:
    got, wanted = (left, right) if isinstance(left, Picture) else (right, left)
    if operator == "==" and isinstance(got, Picture) and isinstance(wanted, str):
        return side_by_side(got, wanted)
    if holds_a_direction(left) or holds_a_direction(right):
        return [
            f"{print_value(left, True)} {operator} {print_value(right, True)}",
            f"{left} {operator} {right}",
        ]
    return None


def worlds_among(things: Iterable[object]) -> list[World]:
    found = (each.world if isinstance(each, TestGame | Playthrough) else each for each in things)
    return list(dict.fromkeys(each for each in found if isinstance(each, World)))


def report_on(world: World) -> Iterator[str]:
    runs = world.cache.get(runs_of)
    yield from dict.fromkeys(miss for run in runs for miss in run.misses())
    if runs:
        yield from _still_pending(world, runs[-1].systems)
    yield repr(world)
    yield from _listed([_entity(world, each) for each in _worth_listing(world)], len(world.entities.tables))
    if events := world.events.run_log if runs else world.events.log:
        yield "events of the last run:" if runs else "events of the last tick:"
        yield from _listed([_event(world, each) for each in events[:_MOST_SHOWN]], len(events))


def _worth_listing(world: World) -> list[int]:
    """All the entities of a small world. In a large one, those that move or that there are few of."""
    tables = world.entities.tables
    if len(tables) <= _MOST_SHOWN:
        return sorted(tables)
    counts = Counter(map(name_for, tables.values()))
    alike = {entity: counts[name_for(table)] for entity, table in tables.items()}
    notable = [entity for entity, table in tables.items() if Velocity in table or alike[entity] <= _FEW]
    notable.sort(key=lambda entity: (Velocity not in tables[entity], alike[entity]))
    return sorted(notable[:_MOST_SHOWN])


def _still_pending(world: World, ran: list[System]) -> Iterator[str]:
    """Timers, gifts and lifetimes that could not run out, because their systems were not among those run."""
    payloads = [timer.payload for timer in (world.resources.find(Timers) or Timers()).pending]
    timed = [_named(each.function if isinstance(each, Call) else type(each)) for each in payloads]
    gifts = [f"the end of {name}" for _, given in world.query(Given) for name in given.ticks_left]
    mortal = [f"the Lifetime of {name_for(world.entities.components(each))}" for each in world.every(Lifetime)]
    for waiting, needed in ((timed, [run_timers]), (gifts, [expire_given]), (mortal, [grow_old, expire])):
        if waiting and (missing := [each.name for each in needed if each not in ran]):
            what = ", ".join(list(dict.fromkeys(waiting))[:_MOST_SHOWN])
            remedy = f"add {' and '.join(missing)} from ecs_games.systems to world.run"
            yield f"still pending: {what}; for it to come, {remedy}"


def _named(thing: object) -> str:
    return str(getattr(thing, "__name__", None) or getattr(thing, "name", thing))


def _listed(lines: list[str], total: int) -> Iterator[str]:
    yield from (f"  {line}" for line in lines)
    if lines and total > len(lines):
        yield f"  and {total - len(lines)} more"


def _entity(world: World, entity: int) -> str:
    table, cell = world.entities.components(entity), world.cell_of(entity)
    shown = [_briefly(each) for cls, each in table.items() if cls not in (Kind, Position, Start)]
    return " ".join([print_entity(entity, table), *([f"at {cell}"] if cell else []), *shown])


def _briefly(component: object) -> str:
    """Leaves out cosmetic components' fields, and built-in fields at their defaults."""
    cls, declaration = type(component), declaration_of(type(component))
    if declaration is None or not is_built_in(cls):
        return repr(component)
    values = ((each, getattr(component, each.name)) for each in fields_of(cls) if each.is_setting)
    words = [
        f"{each.name}={print_value(value, each.name == 'heading')}"
        for each, value in values
        if value != each.new_default() and not declaration.cosmetic
    ]
    if isinstance(component, Velocity) and component.progress != Velocity().progress:
        words = [word for word in words if not word.startswith("speed=")]
        words += [f"speed={component.speed:g}", f"{component.progress / CELL:.0%} of the way across its cell"]
    if isinstance(component, AI) and component.target is not None:
        words.append(f"target={component.target}")
    return f"{cls.__name__}({', '.join(words)})" if words else cls.__name__


def _event(world: World, event: object) -> str:
    text = repr(event)
    for name in _ENTITY_FIELDS if is_built_in(type(event)) else ():
        if isinstance(entity := getattr(event, name, None), int):
            named = print_entity(entity, world.entities.components(entity))
            text = text.replace(f"{name}={entity}", f"{name}={named}")
    return text
