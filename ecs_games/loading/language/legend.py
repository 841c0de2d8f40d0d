"""The legend: which character stands for which kinds."""

import itertools
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import field

from ecs_games.components import Collider, Kind, Player, Velocity, resource
from ecs_games.components.values import KindName
from ecs_games.core.errors import quoted
from ecs_games.loading.language.convert import Converter, each_of, list_of
from ecs_games.loading.language.kinds import KindMaker
from ecs_games.loading.problems import fault
from ecs_games.loading.toml.nodes import Node

Stack = tuple[Kind, ...]
# What is seen as one character: a flag, or a sign with its accents, skin tone and whatever is joined on.
_MARKS = "\u0300-\u036f\u20d0-\u20ff\u3099\u309a\ufe00-\ufe0f"
_MARKS += "\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f"
_CHARACTER = re.compile(f"(?:[\U0001f1e6-\U0001f1ff]{{2}}|.)(?:[{_MARKS}]|\u200d.)*", re.DOTALL)
_FIRST_STAND_IN = 0xF0000
"""The start of a private-use range of Unicode."""


@resource(frozen=True, cosmetic=True)
class Legend:
    entries: dict[str, tuple[Stack, ...]] = field(default_factory=dict)
    """For each character, what it puts in a cell. With several stacks, it takes them in turn."""
    spellings: dict[str, str] = field(default_factory=dict)
    """A row has one code point for each cell, so a longer emoji or a number has a stand-in key in `entries`."""
    first_players: frozenset[str] = frozenset()
    """The characters that stand for the first player."""

    def kinds(self) -> Iterator[Kind]:
        """Every kind that a character stands for, with any changes that its entry makes."""
        return (kind for stacks in self.entries.values() for stack in stacks for kind in stack)

    def canonical(self, char: str) -> str | None:
        """The key in `entries` for a character, which may have been typed in the other case or style."""
        if char in self.entries or char == " ":
            return char
        char = _unstyled(char)
        spelt = (key for key, spelling in self.spellings.items() if _unstyled(spelling) == char)
        return next(itertools.chain(filter(self.entries.__contains__, (char, char.swapcase())), spelt), None)

    def split(self, row: Sequence[str]) -> Sequence[str]:
        """A row's cells."""
        if not isinstance(row, str) or row.isascii():
            return row
        cells: list[str] = []
        for found in _CHARACTER.findall(row):
            is_several = len(found) > 1 and not self.canonical(found) and all(map(self.canonical, found))
            cells += found if is_several else [found]
        return row if len(cells) == len(row) else cells

    def spell(self, row: str) -> str:
        """A row, or one key of `entries`, as it is written in a file."""
        return "".join(self.spellings.get(char, char) for char in row) if self.spellings else row

    def is_wall(self, char: str) -> bool:
        kinds = self.entries.get(self.canonical(char) or " ", ((),))[0]
        bodies = (kind.find(Collider) for kind in kinds if not kind.find(Velocity) and not kind.find(Player))
        return any(body and body.body == "solid" for body in bodies)

    def characters_of(self, name: str) -> list[str]:
        kinds = ((char, kind) for char, stacks in self.entries.items() for stack in stacks for kind in stack)
        return list(dict.fromkeys(char for char, kind in kinds if name in (kind.name, *kind.ancestors)))


def is_one_cell(text: str) -> bool:
    return len(text) == 1 or bool(_CHARACTER.fullmatch(text) or re.fullmatch("-?[0-9]+", text))


def _unstyled(char: str) -> str:
    """Keyboards differ in whether they add an emoji's variation selector, and in how they write accents."""
    if len(char) == 1:
        return char
    return unicodedata.normalize("NFC", re.sub("(?<=.)[\ufe0e\ufe0f]", "", char))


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
        if not is_one_cell(char) or char == ";" or not _is_visible(char[0]):
            why = "; starts a comment" if char == ";" else f"{quoted(char)} is not one character"
            raise fault(node.key_spot, f'{why}, so it cannot stand for a cell; use another, as in "#" = "wall"')
        if isinstance(node.value, dict) and list(node.value) == ["cycle"] and list_of(node.value["cycle"]):
            return tuple(each_of(list_of(node.value["cycle"]), stack_of))
        return (stack_of(node),)

    found = each_of(entries.items(), stacks_of)
    plain = map(_unstyled, entries)
    keys = [char if len(char) == 1 else chr(_FIRST_STAND_IN + at) for at, char in enumerate(plain)]
    players = (
        key
        for key, stacks in zip(keys, found, strict=True)
        if any((player := kind.find(Player)) and player.number == 1 for kind in stacks[0])
    )
    spellings = {key: char for key, char in zip(keys, entries, strict=True) if key != char}
    return Legend(dict(zip(keys, found, strict=True)), spellings, frozenset(players))


def _is_visible(char: str) -> bool:
    """An emoji may be newer than this Python's tables."""
    return char.isprintable() or "\U0001f000" <= char <= "\U0001faff"
