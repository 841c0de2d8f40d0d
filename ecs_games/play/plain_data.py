"""A game's state as JSON, and back. Reading it runs no code, and makes only dataclasses that the game has."""

import sys
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import is_dataclass
from functools import cache
from typing import Any

from ecs_games.components import Position
from ecs_games.components.description import describe
from ecs_games.core.state.snapshot import Snapshot
from ecs_games.play.snapshot_format import from_stored, to_stored

_COLLECTIONS: dict[str, Callable[[Any], Any]] = {
    each.__name__: each for each in (tuple, list, set, frozenset, deque)
}
_STATE_PACKAGES = tuple(
    f"ecs_games.{name}"
    for name in ("components.", "core.events", "core.state.snapshot", "board.", "rules.", "systems.")
)
_LARGEST_PLAIN = 2**53
"""Larger integers are written in hex, since Python limits the digits of a decimal one."""


class NotPlainError(Exception):
    """A value would not come back as it was."""


@cache
def state_classes() -> dict[str, type]:
    """The built-in classes that state is made of. A file names no module, so that they are free to move."""
    modules = [module for name, module in [*sys.modules.items()] if name.startswith(_STATE_PACKAGES)]
    classes = (each for module in modules for each in vars(module).values() if isinstance(each, type))
    return {
        each.__name__: each
        for each in classes
        if is_dataclass(each) and each.__module__.startswith(_STATE_PACKAGES)
    }


class Writer:
    def __init__(self, definitions: Mapping[str, object]) -> None:
        """`definitions` are the game's kinds, rules and classes. A save refers to them by name."""
        self._names = {id(thing): name for name, thing in definitions.items()}
        self._rows: dict[int, int] = {}
        self._mutable: set[int] = set()
        self._kept_alive: list[object] = []
        self.table: list[Any] = []
        """Classes and frozen values, each written once. A row refers only to earlier ones."""

    def write_unchanging(self, value: Any) -> Any:
        """Write a value that is never changed, so that it may share parts with values written before it."""
        outside, self._mutable = self._mutable, set()
        written = self.write(value)
        self._mutable = outside
        return written

    def write(self, value: Any) -> Any:
        cls = type(value)
        if cls is int and abs(value) > _LARGEST_PLAIN:
            return ["int", f"{value:x}"]
        if value is None or cls in (bool, int, float, str):
            return value
        if cls is Position:
            return ["position", *value.cell]
        if id(value) in self._rows:
            return ["row", self._rows[id(value)]]
        if id(value) in self._names:
            return self._add_row(value, ["fixture", self._names[id(value)]])
        if isinstance(value, type) and state_classes().get(value.__name__) is value:
            return self._add_row(value, ["class", value.__name__])
        if cls is dict:
            self._note_mutable(value)
            return ["dict", *(self.write(each) for pair in value.items() for each in pair)]
        if cls in _COLLECTIONS.values() and getattr(value, "maxlen", None) is None:
            if cls not in (tuple, frozenset):
                self._note_mutable(value)
            return [cls.__name__, *map(self.write, value)]
        return self._snapshot(value) if cls is Snapshot else self._dataclass(value)

    def _dataclass(self, value: Any) -> Any:
        if not is_dataclass(type(value)):
            raise NotPlainError(type(value).__name__)
        description = describe(type(value))
        if not getattr(value, "__dict__", {}).keys() <= set(description.names):
            raise NotPlainError(type(value).__name__)
        is_fixed, written = description.is_frozen and description.is_built_in, {}
        for each in description.fields:
            write = self.write_unchanging if is_fixed or each.is_shared else self.write
            written[each.name] = write(getattr(value, each.name))
        made = ["new", self.write(type(value)), written]
        if description.is_frozen:
            return self._add_row(value, made)
        if written:
            self._note_mutable(value)
        return made

    def _snapshot(self, snapshot: Snapshot) -> Any:
        # Nobody writes to the templates of static entities, so they may be shared.
        for block in snapshot.entities.static.values():
            for template, _ in block.values():
                if id(template) not in self._rows:
                    self._add_row(template, self.write(template))
        # Values are known by their `id`, so none may be freed while writing goes on.
        self._kept_alive.append(stored := to_stored(snapshot))
        written = {name: self.write(value) for name, value in stored.items()}
        return self._add_row(snapshot, ["new", self.write(Snapshot), written])

    def _add_row(self, value: object, written: Any) -> Any:
        self._rows[id(value)] = len(self.table)
        self.table.append(written)
        return ["row", len(self.table) - 1]

    def _note_mutable(self, value: object) -> None:
        """Refuse a mutable value that is met twice, since it would come back as two copies."""
        if id(value) in self._mutable:
            raise NotPlainError(f"a shared {type(value).__name__}")
        self._mutable.add(id(value))


class Reader:
    def __init__(self, definitions: Mapping[str, object], table: list[Any]) -> None:
        self._definitions, self._rows = definitions, list[Any]()
        for row in table:
            self._rows.append(self.read(row))

    def read(self, data: Any) -> Any:
        match data:
            case None | bool() | int() | float() | str():
                return data
            case ["row", int(number)]:
                return self._rows[number]
            case ["unsized"]:
                return None  # Version 0.2.0 wrote this for a look with no size.
            case ["position", int(x), int(y)]:
                return Position(x, y)
            case ["int", str(digits)]:
                return int(digits, 16)
            case ["fixture", str(name)]:
                return self._definitions[name]
            case ["class", str(name)] if cls := state_classes().get(name):
                return cls
            case ["dict", *items]:
                return dict(zip(map(self.read, items[::2]), map(self.read, items[1::2]), strict=True))
            case ["new", cls, dict(values)]:
                return self._new(self.read(cls), values)
            case [str(name), *items] if name in _COLLECTIONS:
                return _COLLECTIONS[name](map(self.read, items))
        raise ValueError("it holds something unknown")

    def _new(self, cls: Any, values: dict[str, Any]) -> Any:
        """A field that a later release has added takes its default."""
        if cls is Snapshot:
            return from_stored({name: self.read(value) for name, value in values.items()})
        made = object.__new__(cls)
        for each in describe(cls).fields:
            if each.is_required and each.name not in values:
                raise ValueError(f"its {cls.__name__} has no {each.name}")
            value = self.read(values[each.name]) if each.name in values else each.new_default()
            object.__setattr__(made, each.name, value)
        return made
