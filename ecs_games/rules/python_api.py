"""Patterns and steps, for a game's own systems and for tests."""

from ecs_games.components import Direction
from ecs_games.core.errors import GameError, unknown
from ecs_games.core.world import World
from ecs_games.rules.effects import steps
from ecs_games.rules.effects.arguments import Targets, entities_of
from ecs_games.rules.firing import Firing
from ecs_games.rules.language.expressions import Expression
from ecs_games.rules.language.grammar import parse_expression
from ecs_games.rules.language.lexer import Vocabulary
from ecs_games.rules.patterns.matching import Match
from ecs_games.rules.patterns.pattern import WAYS, parse_pattern
from ecs_games.rules.patterns.searching import all_matches
from ecs_games.rules.rulebook import Rulebook, Search
from ecs_games.rules.turns import Cancel, Turn, Turns, cancel_turn

Way = str | Direction | None
_MOST_KEPT = 200


def find_matches(
    world: World, pattern: str, way: Way = None, where: str = "", entity: int | None = None
) -> list[Match]:
    """Find where a pattern fits, as a rule's `match`, `way` and `if` would. `entity` is `self`."""
    known, key = world.cache.get(_new_cache), (pattern, where, entity is None)
    if key not in known:
        if len(known) > _MOST_KEPT:
            known.clear()
        bound = () if entity is None else ("self",)
        parsed = parse_pattern(pattern, Vocabulary.of(world, bound=bound))
        guard = parse_expression(where, Vocabulary.of(world, bound=(*bound, *parsed.names))) if where else None
        known[key] = Search(parsed, parsed.usual_ways), guard
    search, guard = known[key]
    search = search if way is None else Search(search.pattern, _ways(way))
    return [match for match, _ in all_matches(Firing(world, entity), search, guard)]


def run_step(world: World, name: str, way: Way = None, entity: int | None = None, settle: bool = False) -> None:
    """Run one of the game's `[steps]`, or `settle` it. `way` stands for the input, and `entity` is `self`."""
    try:
        (steps.settle if settle else steps.run)(
            Firing(world, entity, way=None if way is None else _ways(way)[0]), name
        )
    except Cancel:
        cancel(world)


def run(world: World, step: str, who: Targets | None = None, *, way: Way = None) -> None:
    """Run the rules of one of the game's `steps`: once, or once with each of `who` as `self`."""
    for entity in [None] if who is None else entities_of(world, who):
        run_step(world, step, way, entity)


def settle(world: World, step: str, *, way: Way = None) -> None:
    """Run a step again and again, until it changes nothing."""
    run_step(world, step, way, settle=True)


def allow_cancel(world: World) -> None:
    """Take a snapshot as each tick begins, so that `cancel` can go back to it. Call it in a START system."""
    world.set_resource(Turns(can_cancel=True))


def cancel(world: World) -> None:
    """Undo everything that this tick has done, including its random numbers.

    Components fetched before this are stale.

    It needs `allow_cancel`, unless one of the game's rules uses `cancel`.
    """
    if not (world.resources.find(Turns) or Turns()).can_cancel:
        raise GameError("there is nothing to go back to; call effects.allow_cancel(world) in a START system")
    if world.events.running.system.needs is Rulebook or world.cache.get(Turn).is_working:
        # A rule is running, and must stop as well.
        raise Cancel
    if world.events.trace:
        world.events.trace.note_cancel(world, *world.events.running.system.source)
    cancel_turn(world)


def _ways(way: str | Direction) -> tuple[Direction, ...]:
    if isinstance(way, str) and way not in WAYS:
        raise ValueError(unknown("way", way, WAYS))
    return WAYS[way] if isinstance(way, str) else (way,)


def _new_cache(_: World) -> dict[object, tuple[Search, Expression | None]]:
    return {}
