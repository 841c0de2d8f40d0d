"""A world's resources: the data that it has once, by type."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

T = TypeVar("T")


class Resources:
    def __init__(self, on_change: Callable[[type], None]) -> None:
        """`on_change` is called with the type of each that is set or removed."""
        self.by_type: dict[type, Any] = {}
        self._on_change = on_change

    def find(self, resource_type: type[T]) -> T | None:
        """The resource of this type, or None. Unlike `world.resource`, it makes none."""
        return self.by_type.get(resource_type)

    def __iter__(self) -> Iterator[object]:
        return iter(list(self.by_type.values()))

    def set(self, value: object) -> None:
        self.by_type[type(value)] = value
        self._on_change(type(value))

    def remove(self, resource_type: type) -> None:
        del self.by_type[resource_type]
        self._on_change(resource_type)

    def restore(self, by_type: dict[type, Any]) -> None:
        come_or_gone = by_type.keys() ^ self.by_type.keys()
        self.by_type.clear()
        self.by_type.update(by_type)
        for resource_type in come_or_gone:
            self._on_change(resource_type)
