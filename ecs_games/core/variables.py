"""A world's variables."""

from numbers import Real
from typing import Any

from ecs_games.core.errors import unknown

_COUNTED = frozenset({"score", "lives", "level"})


class Variables(dict[str, int]):
    """A dict that refuses a fraction where it is written, and not later where it would be shown or ranked."""

    __slots__ = ()

    def __setitem__(self, name: str, value: Any) -> None:
        if type(value) is not int:
            _check(name, value)
        dict.__setitem__(self, name, value)

    def update(self, *others: Any, **named: Any) -> None:
        for name, value in dict(*others, **named).items():
            self[name] = value

    def __missing__(self, name: str) -> int:
        raise KeyError(unknown("variable", str(name), self))


def _check(name: str, value: Any) -> None:
    wanted = f"the variable {name} is a whole number, and cannot be"
    if isinstance(value, Real) and value % 1 != 0:
        raise TypeError(f"{wanted} {float(value):g}; use round() or //, or keep the fraction in a resource")
    # A game's own variable may hold words, for its HUD.
    if name in _COUNTED and not isinstance(value, Real):
        raise TypeError(f"{wanted} {value!r:.60}; give it one, as in int(text)")
