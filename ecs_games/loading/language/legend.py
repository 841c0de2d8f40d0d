"""The legend: which character stands for which kinds."""

from dataclasses import field

from ecs_games.components import Kind, resource
from ecs_games.components.values import KindName
from ecs_games.core.errors import quoted
from ecs_games.loading.language.convert import Converter, each_of, list_of
from ecs_games.loading.language.kinds import KindMaker
from ecs_games.loading.problems import fault
from ecs_games.loading.toml.nodes import Node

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
