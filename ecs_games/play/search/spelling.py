"""Write values as text that is equal only for equal values. Unlike a digest, it leaves nothing out."""

from types import FunctionType
from typing import Any

from ecs_games.components import Kind, Position
from ecs_games.components.description import describe
from ecs_games.core.errors import GameError

_ATOMS = {str, bool, float, bytes, type(None)}
_MOST_REMEMBERED = 1000


class Speller:
    def __init__(self) -> None:
        self._frozen: dict[int, tuple[object, str]] = {}
        """Built-in frozen values by their `id`. Each is held, so that no other can take that `id`."""

    def __call__(self, value: object) -> str:
        try:
            return self._spell(value)
        except (TypeError, RecursionError) as error:
            raise GameError(f"the component {type(value).__name__} cannot be captured ({error})") from None

    def _spell(self, value: Any) -> str:
        cls = type(value)
        if cls is int:
            # Hexadecimal has no limit on length, and a dense grid is one huge number.
            return hex(value)
        if cls in _ATOMS:
            return ascii(value)
        if cls is tuple or cls is list:
            return f"{cls.__name__}({','.join(map(self._spell, value))})"
        if cls is Position:
            return f"at{value.cell}"
        if id(value) in self._frozen:
            return self._frozen[id(value)][1]
        if hasattr(cls, "__dataclass_fields__") and describe(cls).has_only_fields:
            return self._spell_dataclass(value)
        if cls is set or cls is frozenset:
            return f"{{{','.join(sorted(map(self._spell, value)))}}}"
        if cls is dict:
            return f"dict({','.join(map(self._spell, value.items()))})"
        if isinstance(value, type):
            return f"<{value.__module__.rpartition('.')[2]}.{value.__qualname__}>"
        if cls is FunctionType:
            held = [cell.cell_contents for cell in value.__closure__ or ()]
            return self._spell((value.__qualname__, value.__code__.co_firstlineno, value.__defaults__, held))
        # Anything else is spelled by what a copy of it would be made from.
        recipe = value.__reduce_ex__(4)
        if isinstance(recipe, str):
            return recipe
        return self._spell((cls, recipe[1:3], [list(items or ()) for items in recipe[3:5]]))

    def _spell_dataclass(self, value: Any) -> str:
        description = describe(type(value))
        # A kind's formulas follow from its name.
        names = ("name", "components") if type(value) is Kind else description.names
        text = f"{type(value).__name__}({','.join([self._spell(getattr(value, name)) for name in names])})"
        if description.is_frozen and description.is_built_in:
            if len(self._frozen) >= _MOST_REMEMBERED:
                self._frozen.clear()
            self._frozen[id(value)] = value, text
        return text
