"""What an entity is, and where it began."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from ecs_games.components.values import Cell

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Kind:
    """A named list of components to make entities from. Each such entity has its Kind as a component."""

    name: str
    components: tuple[object, ...] = field(default=(), repr=False, compare=False)
    ancestors: tuple[str, ...] = field(default=(), repr=False, compare=False)

    written: Mapping[type, Collection[str]] | None = field(default=None, repr=False, compare=False)
    """The fields that its definition sets. A component that only came with another is not listed."""
    formulas: tuple[Callable[[Any, int], None], ...] = field(default=(), repr=False, compare=False)
    """Each is called with the world and a new entity, to work out one of its fields."""
    recipe: list[Any] = field(default_factory=list, init=False, repr=False, compare=False)
    """Where the world keeps what it has worked out about making one."""
    _by_type: dict[type, Any] = field(default_factory=dict, init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        self._by_type.update({type(each): each for each in reversed(self.components)})

    def find(self, component_type: type[T]) -> T | None:
        """The component that its entities start with a copy of. Do not change it."""
        return self._by_type.get(component_type)

    def __deepcopy__(self, memo: object) -> "Kind":
        return self

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return Kind, (self.name, self.components, self.ancestors, self.written, self.formulas)


@dataclass(frozen=True, slots=True)
class Start:
    """Where a respawn puts an entity, and its trail."""

    cell: Cell
    trail: tuple[Cell, ...] = ()
