"""A world's variables."""

from collections.abc import Callable, Mapping
from numbers import Real
from typing import Any, Self

from ecs_games.core.errors import closest, quoted, unknown

__tracebackhide__ = True

_COUNTED = frozenset({"score", "lives", "level"})


class Variables(dict[str, int]):
    """A dict that refuses a fraction where it is written, and not later where it would be shown or ranked."""

    __slots__ = ("on_level",)

    def __init__(self, values: Mapping[str, int], on_level: Callable[[int], None]) -> None:
        super().__init__(values)
        self.on_level = on_level
        """Called when `level` is set to another number."""

    def __setitem__(self, name: str, value: int) -> None:
        if type(value) is not int:
            _check(name, value)
        if name == "level" and value != self.get(name):
            self.on_level(int(value))
        dict.__setitem__(self, name, value)

    def renumber_level(self, number: int) -> None:
        """Set `level`, and stay on this board."""
        dict.__setitem__(self, "level", number)

    def restore(self, values: Mapping[str, int]) -> None:
        self.clear()
        dict.update(self, values)

    def __reduce__(self) -> tuple[type, tuple[dict[str, int]]]:
        """A copy belongs to no world."""
        return dict, (dict(self),)

    def update(self, *others: Any, **named: Any) -> None:
        for name, value in dict(*others, **named).items():
            self[name] = value

    def __ior__(self, other: Any) -> Self:  # type: ignore[override, misc]
        self.update(other)
        return self

    def __missing__(self, name: str) -> int:
        if closest(str(name), self):
            raise KeyError(f"{unknown('variable', str(name), self)} If not, {_declare(name)}")
        raise KeyError(f"no variable {quoted(name)}; {_declare(name)}")


def _declare(name: str) -> str:
    return (
        f"declare it with variables={{{quoted(name)}: 0}}, or in game.toml with variables.{name} = 0. "
        f"A test's own world has no game, so there write world.variables[{quoted(name)}] = 0 first"
    )


def _check(name: str, value: Any) -> None:
    wanted = f"the variable {name} is a whole number, and cannot be"
    if isinstance(value, Real) and value % 1 != 0:
        raise TypeError(f"{wanted} {float(value):g}; use round() or //, or keep the fraction in a resource")
    # A game's own variable may hold words, for its HUD.
    if name in _COUNTED and not isinstance(value, Real):
        raise TypeError(f"{wanted} {value!r:.60}; give it one, as in int(text)")
