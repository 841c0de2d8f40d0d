"""What an entity is, and where it began."""

from dataclasses import dataclass, field

from ecs_games.components.values import Cell


@dataclass(frozen=True, slots=True)
class Kind:
    """A named bundle of components. Each entity that is made from it holds it too."""

    name: str
    components: tuple[object, ...] = field(default=(), repr=False, compare=False)
    ancestors: tuple[str, ...] = field(default=(), repr=False, compare=False)


@dataclass(frozen=True, slots=True)
class Start:
    """Where a respawn puts an entity, and its trail."""

    cell: Cell
    trail: tuple[Cell, ...] = ()
