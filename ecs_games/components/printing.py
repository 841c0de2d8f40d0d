"""How components and events print. Nothing that is stored or compared depends on it."""

from reprlib import recursive_repr
from typing import Any, get_args

from ecs_games.components.description import describe
from ecs_games.components.values import DOWN, LEFT, RIGHT, STILL, UP, Meaning

# Directions are plain tuples, which are quicker than any subclass. So a field's type says when a pair is one.
_NAMES = {UP: "UP", DOWN: "DOWN", LEFT: "LEFT", RIGHT: "RIGHT", STILL: "STILL"}


@recursive_repr()
def print_fields(component: Any) -> str:
    """A `__repr__` that leaves out `state` fields, unless they are the game's own and have changed."""
    description, words = describe(type(component)), []
    for field in description.fields:
        is_direction = _is_direction(description.known_hints[field.name])
        text = print_value(getattr(component, field.name), is_direction)
        is_hidden = field.is_state and (
            description.is_built_in or text == print_value(field.new_default(), is_direction)
        )
        if field.is_printed and not is_hidden:
            words.append(f"{field.name}={text}")
    return f"{type(component).__name__}({', '.join(words)})"


def print_value(value: Any, is_direction: bool = False) -> str:
    """Like `repr`, but with directions and classes as they are written."""
    if isinstance(value, type):
        return value.__name__
    if type(value) is dict:
        return "{" + ", ".join(f"{print_value(key)}: {print_value(item)}" for key, item in value.items()) + "}"
    if type(value) not in (tuple, list):
        return repr(value)
    for direction, name in _NAMES.items():
        if value is direction or (is_direction and value == direction):
            return name
    items = ", ".join(print_value(each, is_direction) for each in value)
    return f"[{items}]" if type(value) is list else f"({items}{',' if len(value) == 1 else ''})"


def holds_a_direction(value: Any) -> bool:
    """Whether it is one of the constants such as UP, or a list of them. An equal pair may be a cell."""
    if any(value is direction for direction in _NAMES):
        return True
    return type(value) in (tuple, list) and bool(value) and all(map(holds_a_direction, value))


def _is_direction(hint: Any) -> bool:
    return hint is Meaning.DIRECTION or any(map(_is_direction, get_args(hint)))
