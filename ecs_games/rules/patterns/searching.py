"""Find the matches that a rule is to act on."""

from collections.abc import Generator
from dataclasses import replace

from ecs_games.components import COMPASS, Direction
from ecs_games.rules.firing import Firing
from ecs_games.rules.language.expressions import Expression, Reads
from ecs_games.rules.patterns.match_index import Key, borrowed_index, can_be_indexed, index_of
from ecs_games.rules.patterns.matching import Match, scan
from ecs_games.rules.rulebook import Search
from ecs_games.rules.turns import Turn

Found = tuple[Match, Firing]


def _ways_of(firing: Firing, search: Search) -> tuple[Direction, ...]:
    if search.ways is not None:
        return search.ways
    pressed = [
        COMPASS[way]
        for action in firing.world.controls.pressed
        if (way := action.removeprefix("p2.")) in COMPASS
    ]
    return (firing.way,) if firing.way else tuple(pressed[-1:])


def all_matches(firing: Firing, search: Search, guard: Expression | None) -> list[Found]:
    """Sorted by way, and then from the leading edge, so that a mirrored board gives a mirrored result."""
    pattern, ways = search.pattern, _ways_of(firing, search)
    if can_be_indexed(pattern):
        matches = index_of(firing.world, pattern, ways).matches()
    else:
        matches = scan(firing, pattern, ways)
    found: dict[Key, Found] = {}
    for match in matches:
        firing.spend(1)
        # Of the runs that begin in one cell, the longest that passes counts.
        key = (match.way, match.filled[0][1])
        longer = key not in found or len(match.filled) > len(found[key][0].filled)
        if longer and _passes(inner := _firing_for(firing, match), guard):
            found[key] = match, inner

    def order(key: Key) -> tuple[int, ...]:
        (dx, dy), (x, y) = key
        return ways.index(key[0]), -(x * dx + y * dy), y, x

    is_one_cell = len(pattern.squares) == 1 and pattern.run is None
    return [found[key] for key in sorted(found, key=(lambda key: key[1][::-1]) if is_one_cell else order)]


def random_matches(firing: Firing, search: Search, guard: Expression | None) -> Generator[Found, None, None]:
    """Endless random matches. Each is drawn from the board as it is at that moment."""
    world, pattern, ways = firing.world, search.pattern, _ways_of(firing, search)
    if not can_be_indexed(pattern):
        while found := all_matches(firing, search, guard):
            yield world.random.choice(found)
        return
    # If the guard reads only the match's own cells, a match that fails it will fail until one of them changes.
    reads = guard.reads if guard else Reads.NOTHING
    is_local = not reads & ~(Reads.NAMED | Reads.VARIABLES) and (not guard or guard.names <= set(pattern.names))
    turn = world.cache.get(Turn)
    with borrowed_index(world, pattern, ways) as untried:
        while untried.keys:
            at = world.random.below(len(untried.keys))
            match = untried.match(untried.keys[at])
            if not (match and _passes(inner := _firing_for(firing, match), guard)):
                untried.exclude(at)
                continue
            variables, calls = world.variables.copy(), turn.python_calls
            yield match, inner
            untried.catch_up()
            is_stale = Reads.VARIABLES in reads and variables != world.variables
            if not is_local or is_stale or turn.python_calls != calls:
                untried.include_all()


def _firing_for(firing: Firing, match: Match) -> Firing:
    return firing.at_match(match.filled[0][1], match.way, *match.bindings(firing.world))


def _passes(firing: Firing, guard: Expression | None) -> bool:
    """A guard about a run must hold for every cell of it."""
    if guard is None or not firing.runs:
        return guard is None or guard.holds(firing)
    return all(guard.term.value(each) for each in for_each_in_run(firing, guard.names))


def for_each_in_run(firing: Firing, names: frozenset[str]) -> list[Firing]:
    """If any of the names is a run's, a firing for each cell of that run."""
    if not firing.runs or names.isdisjoint(firing.runs):
        return [firing]
    members = zip(*firing.runs.values(), strict=True)
    return [
        replace(firing, names={**(firing.names or {}), **dict(zip(firing.runs, each, strict=True))})
        for each in members
    ]
