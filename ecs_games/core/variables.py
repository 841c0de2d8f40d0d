"""A world's variables."""

from typing import Any

from ecs_games.core.errors import unknown


class Variables(dict[str, int]):
    """A dict that refuses a fraction where it is written, and not later where it would be shown or ranked."""

    __slots__ = ()

    def __setitem__(self, name: str, value: Any) -> None:
        if isinstance(value, float) and not value.is_integer():
            remedy = "use round() or //, or keep the fraction in a resource"
            raise TypeError(f"the variable {name} is a whole number, and cannot be {value:g}; {remedy}")
        dict.__setitem__(self, name, value)

    def __missing__(self, name: str) -> int:
        raise KeyError(unknown("variable", str(name), self))
