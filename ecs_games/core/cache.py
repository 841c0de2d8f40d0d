"""What has been worked out about one world. It is no part of the state, so it is never saved or cloned."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

T = TypeVar("T")
W = TypeVar("W")


class _Entries(dict[Callable[[W], Any], Any]):
    def __init__(self, world: W) -> None:
        self._world = world

    def __missing__(self, make: Callable[[W], T]) -> T:
        made = self[make] = make(self._world)
        return made


class Cache(Generic[W]):
    """Each entry is made by a function of the world, when that function is first asked for."""

    def __init__(self, world: W) -> None:
        self._lasting, self._until_restore = _Entries(world), _Entries(world)

    def get(self, make: Callable[[W], T]) -> T:
        """For an entry that can tell when it is stale, as with a reader from `world.entities.watch()`."""
        return self._lasting[make]  # type: ignore[no-any-return]

    def until_restore(self, make: Callable[[W], T]) -> T:
        """For an entry that must be made again when the world goes back in time."""
        return self._until_restore[make]  # type: ignore[no-any-return]

    def after_restore(self) -> None:
        self._until_restore.clear()
