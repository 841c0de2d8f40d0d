"""Draw a world in the characters of its legend."""

from ecs_games.components import Collider, Ground, Kind, Look, Player, Position, Velocity
from ecs_games.core.hooks import crowds
from ecs_games.core.world import World
from ecs_games.loading.formats.declare import SCENERY
from ecs_games.loading.language.legend import Legend, Stack


def draw(world: World) -> list[str]:
    """The board in the legend's characters. What has none is drawn as its initial, or as `?`."""
    legend = world.resources.find(Legend) or Legend()
    by_names: dict[frozenset[str], list[tuple[str, Stack]]] = {}
    for char, stacks in sorted(legend.entries.items(), key=lambda entry: len(entry[1]) > 1):
        for stack in stacks:
            by_names.setdefault(frozenset(kind.name for kind in stack), []).append((char, stack))
    held = crowds(world)
    grid = [[" "] * world.board.width for _ in range(world.board.height)]
    for (x, y), entities in world.space.occupants.items():
        entities = tuple(
            each for each in entities if each not in held and world.find(each, Kind) is not SCENERY
        )
        if entities and (x, y) in world.board:
            grid[y][x] = _character(world, entities, legend, by_names)
    for (x, y), name in ((cell, crowd.kind) for crowd in held.values() for cell in crowd.cells):
        if (x, y) in world.board:
            grid[y][x] = by_names.get(frozenset([name]), [(name[0], ())])[0][0]
    return [legend.spell("".join(row)) for row in grid]


def _character(
    world: World,
    entities: tuple[int, ...],
    legend: Legend,
    by_names: dict[frozenset[str], list[tuple[str, Stack]]],
) -> str:
    def name_of(entity: int) -> str:
        kind = world.find(entity, Kind)
        return kind.name if kind else "?"

    def height(entity: int) -> tuple[bool, ...]:
        plays, moves, blocks, shows = (world.has(entity, each) for each in (Player, Velocity, Collider, Look))
        return plays, moves, (blocks or shows) and not world.has(entity, Ground), blocks, shows

    ranked = sorted(entities, key=height)
    ranked.reverse()
    top = ranked[0]
    # The most that one character can show, with the topmost entity always among it.
    for depth in range(len(ranked), 0, -1):
        if options := by_names.get(frozenset(map(name_of, ranked[:depth]))):
            velocity = world.find(top, Velocity)
            return min(options, key=lambda option: _differs(option[1], velocity))[0]
    if (
        world.has(top, Kind)
        and not world.has(top, Look)
        and len(world.entities.components(top).values()) == len((Kind, Position))
    ):
        return " "
    initial = name_of(top)[0]
    return "?" if initial in legend.entries else initial


def _differs(stack: Stack, velocity: Velocity | None) -> tuple[bool, bool]:
    """`>` and `<` may be the same kind, so the heading, and then the speed, tells them apart."""
    own = next(filter(None, (kind.find(Velocity) for kind in stack)), None)
    if own is None or velocity is None:
        return False, False
    return own.heading != velocity.heading, own.speed != velocity.speed
