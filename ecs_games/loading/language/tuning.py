"""`[tuning]`: named values, which may change from level to level, and `$name` wherever one is used."""

import re

from ecs_games.loading.language.convert import each_of, table_of
from ecs_games.loading.problems import fault, no_such
from ecs_games.loading.toml.nodes import Node

_REFERENCE = re.compile(r"\$(?P<name>[A-Za-z_]\w*)")
_IN_WORDS = re.compile(rf"(?P<doubled>\$?){_REFERENCE.pattern}")
LAST_TUNED_LEVEL = 999


class Tuning:
    def __init__(self, tables: list[Node], like: "Tuning | None" = None) -> None:
        """Where its values equal those of the Tuning that it is `like`, it returns the same nodes."""
        self._values: dict[str, dict[int, Node]] = {}
        self._plain: set[Node] = like._plain.copy() if like else set()
        self._filled: dict[tuple[Node, object], Node] = like._filled.copy() if like else {}
        self.spots = {}
        self.used: set[str] = set()
        for table in tables:
            entries = table_of(table, "tuning")
            self._values.update(zip(entries, each_of(entries.values(), _by_level), strict=True))
            self.spots.update({name: node.key_spot for name, node in entries.items()})
        self.first_levels = sorted({1, *(level for by_level in self._values.values() for level in by_level)})

    def stage(self, level: int) -> int:
        """The first level that has the same values as this one."""
        return max(point for point in self.first_levels if point <= max(level, 1))

    def fill_in(self, node: Node, level: int) -> Node:
        """The node with its references replaced. One that has none is returned itself.

        The same values give the same node, so what was compiled from it for another level can be reused.
        """
        if node in self._plain:
            return node
        value = node.value
        if isinstance(value, dict | list):
            written = list(value.values() if isinstance(value, dict) else value)
            items = each_of(written, lambda item: self.fill_in(item, level))
            if items != written:
                filled = dict(zip(value, items, strict=True)) if isinstance(value, dict) else items
                return self._filled.setdefault((node, tuple(items)), node.holding(filled))
        elif isinstance(value, str) and (whole := _REFERENCE.fullmatch(value)):
            found = self._look_up(node, whole, level)
            return self._filled.setdefault((node, found), Node(found.value, found.spot, node.key_spot))
        elif isinstance(value, str) and _REFERENCE.search(value):
            words = _IN_WORDS.sub(lambda match: self._as_word(node, match, level), value)
            return self._filled.setdefault((node, words), node.holding(words))
        self._plain.add(node)
        return node

    def _look_up(self, node: Node, match: re.Match[str], level: int) -> Node:
        name = match["name"]
        if name not in self._values:
            hint = f". A $ before a word names one; for a dollar sign, write $${name}"
            raise no_such(node.spot.plus(match.start() + 1), "tuning value", name, self._values, hint)
        self.used.add(name)
        by_level = self._values[name]
        return by_level[max(point for point in by_level if point <= level)]

    def _as_word(self, node: Node, match: re.Match[str], level: int) -> str:
        if match["doubled"] and match["name"] not in self._values:
            return match[0][1:]
        found = self._look_up(node, match, level)
        if isinstance(found.value, dict | list):
            raise fault(found.spot, f"{match[0]} is used among words, so it must be one number or word")
        word = str(found.value).lower() if isinstance(found.value, bool) else found.value
        return f"{match['doubled']}{word}"


def _by_level(node: Node) -> dict[int, Node]:
    """`{ 1 = 80, 5 = 100 }` is 80 from level 1 and 100 from level 5."""
    table = node.value
    if not (isinstance(table, dict) and any(key.isdecimal() for key in table)):
        return {1: node}
    for key, item in table.items():
        if not (re.fullmatch("[0-9]{1,3}", key) and int(key)):
            raise fault(
                item.key_spot, f"each key here is the level that its value starts at, 1 to {LAST_TUNED_LEVEL}"
            )
    if "1" not in table:
        raise fault(node.spot, "this has no value for level 1; add one, as in { 1 = 80, 5 = 100 }")
    return {int(key): item for key, item in table.items()}
