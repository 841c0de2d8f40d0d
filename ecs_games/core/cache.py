"""What has been worked out about one world. It is no part of the state, so it is never saved or cloned."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

T = TypeVar("T")
W = TypeVar("W")


class Cache(Generic[W]):
    """Each entry is made by a function of the world, when that function is first asked for."""

    def __init__(self, world: W) -> None:
        self.hook_answers: dict[type, list[Any]] = {}
        """What `Hook.answers` has given for each hook."""
        self.trace: Any = None
        """The `Trace` that records what the rules do, while anyone wants to know."""
        self._world = world
        self._lasting: dict[object, Any] = {}
        self._until_restore: dict[object, Any] = {}

    def get(self, make: Callable[[W], T]) -> T:
        """For an entry that can tell when it is stale, as with a reader from `world.entities.watch()`."""
        try:
            return self._lasting[make]  # type: ignore[no-any-return]
        except KeyError:
            pass
        made = self._lasting[make] = make(self._world)
        return made

    def until_restore(self, make: Callable[[W], T]) -> T:
        """For an entry that must be made again when the world goes back in time."""
        try:
            return self._until_restore[make]  # type: ignore[no-any-return]
        except KeyError:
            pass
        made = self._until_restore[make] = make(self._world)
        return made

    def after_restore(self) -> None:
        self._until_restore.clear()
