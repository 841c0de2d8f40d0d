"""The legend: which character stands for which kinds, read both ways."""

from dataclasses import field

from ecs_games.components import Automaton, Collider, Kind, Look, Player, Position, Velocity, resource
from ecs_games.components.values import KindName
from ecs_games.core.world import World
from ecs_games.loading.language.convert import Converter, each_of, list_of
from ecs_games.loading.language.kinds import KindMaker
from ecs_games.loading.problems import fault, quoted
from ecs_games.loading.toml.nodes import Node
from ecs_games.systems.life.automata import dense_cells

Stack = tuple[Kind, ...]


@resource(frozen=True, cosmetic=True)
class Legend:
    entries: dict[str, tuple[Stack, ...]] = field(default_factory=dict)
    """For each character, what it puts in a cell. With several stacks, it takes them in turn."""

    def canonical(self, char: str) -> str | None:
        """The legend's own spelling of a character, which may have been typed in the other case."""
        if char in self.entries or char == " ":
            return char
        return char.swapcase() if char.swapcase() in self.entries else None

    def characters_of(self, name: str) -> list[str]:
        kinds = ((char, kind) for char, stacks in self.entries.items() for stack in stacks for kind in stack)
        return list(dict.fromkeys(char for char, kind in kinds if name in (kind.name, *kind.ancestors)))


def read_legend(
    entries: dict[str, Node], kinds: dict[str, Kind], maker: KindMaker, converter: Converter
) -> Legend:
    def kind_of(node: Node) -> Kind:
        if not isinstance(node.value, dict):
            name = converter.value(node, KindName)
            return kinds.get(name) or maker.make(name)
        changes = dict(node.value)
        if "kind" not in changes:
            raise fault(node.spot, 'this needs a kind, as in { kind = "car", velocity = "left" }')
        return maker.make(converter.value(changes.pop("kind"), KindName), changes)

    def stack_of(node: Node) -> Stack:
        return tuple(each_of(list_of(node), kind_of))

    def stacks_of(entry: tuple[str, Node]) -> tuple[Stack, ...]:
        char, node = entry
        if len(char) != 1 or char == ";" or not char.isprintable():
            why = "; starts a comment" if char == ";" else f"{quoted(char)} is not one character"
            raise fault(node.key_spot, f'{why}, so it cannot stand for a cell; use another, as in "#" = "wall"')
        if isinstance(node.value, dict) and list(node.value) == ["cycle"] and list_of(node.value["cycle"]):
            return tuple(each_of(list_of(node.value["cycle"]), stack_of))
        return (stack_of(node),)

    return Legend(dict(zip(entries, each_of(entries.items(), stacks_of), strict=True)))


def draw(world: World) -> list[str]:
    """The board in the legend's characters. What has none is drawn as its initial, or as `?`."""
    legend = world.find_resource(Legend) or Legend()
    by_names: dict[frozenset[str], list[tuple[str, Stack]]] = {}
    for char, stacks in sorted(legend.entries.items(), key=lambda entry: len(entry[1]) > 1):
        for stack in stacks:
            by_names.setdefault(frozenset(kind.name for kind in stack), []).append((char, stack))
    grid = [[" "] * world.board.width for _ in range(world.board.height)]
    for (x, y), entities in world.space.occupants.items():
        entities = tuple(each for each in entities if not world.has(each, Automaton))
        if entities and (x, y) in world.board:
            grid[y][x] = _character(world, entities, legend, by_names)
    for (x, y), name in dense_cells(world):
        if (x, y) in world.board:
            grid[y][x] = by_names.get(frozenset([name]), [(name[0], ())])[0][0]
    return ["".join(row) for row in grid]


def _character(
    world: World,
    entities: tuple[int, ...],
    legend: Legend,
    by_names: dict[frozenset[str], list[tuple[str, Stack]]],
) -> str:
    def name_of(entity: int) -> str:
        kind = world.find(entity, Kind)
        return kind.name if kind else "?"

    ranked = sorted(entities, key=lambda e: [world.has(e, each) for each in (Player, Velocity, Collider, Look)])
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
        and len(world.components(top)) == len((Kind, Position))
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
