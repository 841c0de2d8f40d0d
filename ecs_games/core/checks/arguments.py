"""Checks on what a game's own Python hands to the world, to refuse a mistake on the line that makes it."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import is_dataclass
from numbers import Integral
from typing import Any

from ecs_games.components import COMPASS, Look
from ecs_games.components.palette import COLORS, SOUNDS
from ecs_games.core.checks.field_values import bad_value_in
from ecs_games.core.errors import closest, unknown

__tracebackhide__ = True

# With no game to say which actions there are, only what is all but a direction is taken for a mistake.
_NEARLY = 0.85


def missing_call(cls: Any, what: str = "a component") -> TypeError:
    return TypeError(f"{cls.__name__} is a class; {what} is an instance, so write {cls.__name__}()")


def not_a_class(call: str, given: object) -> TypeError:
    if isinstance(given, int):
        return TypeError(f"{call} takes the entity first and the class second, as in {call}(entity, Position)")
    if isinstance(given, str):
        return TypeError(
            f'{call} takes a class, such as Position; for a name, write matches(entity, "{given}")'
        )
    if isinstance(given, tuple | list):
        remedy = "for any of several, give a tuple" if call == "has" else "call it once for each"
        return TypeError(f"{call} takes one class; {remedy}")
    return TypeError(f"{call} takes a class, and not a component; write {call}(entity, {type(given).__name__})")


def not_a_selector(given: object) -> TypeError:
    if isinstance(given, list | set):
        return TypeError("for any of several classes or names, give a tuple, as in (Flame, Enemy)")
    remedy = f"write {type(given).__name__}" if is_dataclass(given) else 'write Coin or "coin", say'
    return TypeError(f"this takes a component's class or a kind's name, and not {given!r:.60}; {remedy}")


def not_a_query() -> TypeError:
    return TypeError("a query takes component classes, as in query(Position, Velocity, without=Hidden)")


def not_x_and_y() -> TypeError:
    return TypeError("at takes x and y apart; for a cell, write at(*cell) or at(*cell, Coin)")


def position_in_use() -> ValueError:
    return ValueError("this Position already belongs to an entity; give each entity its own")


def check_components(by_type: Mapping[type, object]) -> None:
    if type in by_type:
        raise missing_call(by_type[type])
    if list in by_type or tuple in by_type:
        raise TypeError("components go one by one; for a list of them, write spawn(*components)")
    if str in by_type:
        raise TypeError(f'a name is no component; for a kind, write place("{by_type[str]}", x, y)')


def check_values(by_type: Mapping[type, object]) -> None:
    for component in by_type.values():
        if bad := bad_value_in(component):
            raise ValueError(bad.reason)


def check_color(color: str) -> None:
    if color not in COLORS and not re.fullmatch("#[0-9a-fA-F]{6}", color):
        raise ValueError(unknown("colour", color, COLORS))


def check_sound(name: str, loaded: Collection[str]) -> None:
    if name in SOUNDS or name in loaded:
        return
    if str(name).lower().endswith(".wav") and not closest(name, loaded, _NEARLY):
        raise ValueError(
            f'"{name}" is not loaded; name it among the game\'s settings, as in sounds = ["{name}"]'
        )
    raise ValueError(unknown("sound", str(name), [*loaded, *SOUNDS]))


def color_for_shape(name: str) -> str:
    return f'"{name}" is a colour, and not a shape; give the shape first, and then the colour'


def check_look(look: Look, shapes: Collection[str]) -> None:
    if look.shape not in shapes and look.shape in COLORS:
        raise ValueError(color_for_shape(str(look.shape)))
    check_color(look.color)
    if look.shape not in shapes and str(look.shape).lower().endswith(".png"):
        raise ValueError(
            f'"{look.shape}" is not loaded; name it in the game file, as in art.hero.image = "{look.shape}"'
        )
    if look.shape not in shapes:
        raise ValueError(unknown("shape", str(look.shape), shapes))


def check_actions(commands: Collection[str], actions: Collection[str], only_built_in: bool) -> None:
    """With no game, a test may press an action that only the system under test knows."""
    known = actions or (COMPASS if only_built_in else ())
    for action in (command.lstrip("+-") for command in commands if command[:1] not in "@="):
        if action not in known and (actions or closest(action, known, _NEARLY)):
            raise ValueError(unknown("action", action, known))


def _is_count(value: Any) -> bool:
    return isinstance(value, Integral) and int(value) >= 0


def check_board(width: object, height: object) -> None:
    if not (_is_count(width) and _is_count(height)):
        raise ValueError(f"a board cannot be {width!r} by {height!r}; give whole numbers, as in World(8, 5)")


def check_run(ticks: object, press: object, events: object) -> None:
    if not _is_count(ticks):
        raise ValueError(f"ticks cannot be {ticks!r}; give a whole number, or world.ticks(seconds)")
    if not isinstance(press, str):
        raise TypeError('press takes the names of actions in one string, as in press="left fire"')
    if not isinstance(events, Iterable):
        raise TypeError(f"events takes a list, as in events=[{type(events).__name__}(...)]")


def check_commands(commands: tuple[object, ...]) -> None:
    for command in commands:
        if not isinstance(command, str):
            raise TypeError('a command is the name of an action, as in step("left", "+fire")')


def check_entity(entity: object) -> None:
    """None passes, since it stands for the edge in a bump, and for a search that found nothing."""
    if entity is not None and not isinstance(entity, (int, Integral)):
        raise not_an_entity(entity)


def not_an_entity(given: object) -> TypeError:
    if isinstance(given, str):
        return TypeError(f'an entity is a number, and not a name; write world.every("{given}")[0]')
    if isinstance(given, Iterable):
        return TypeError(
            "an entity is one number; for several, write a loop, and take pairs and the rows of a query "
            "apart, as in: for hero, coin in world.touches(Player, Coin)"
        )
    return TypeError(f"an entity is a number, and not {given!r:.60}; it comes first in a row of a query")


def check_no_stray_variable(world: object) -> None:
    """`world.score = 5` would make a new attribute, which is neither shown nor saved."""
    for name in ("score", "lives", "level"):
        if hasattr(world, name):
            delattr(world, name)
            raise AttributeError(f'setting world.{name} does nothing; write world.variables["{name}"]')


def no_resource(cls: type, field: str) -> TypeError:
    name = cls.__name__
    return TypeError(f"this world has no {name}, and {field} has no default; call set_resource({name}(...))")


def not_a_direction(word: str) -> TypeError:
    return TypeError(f'a direction is a pair such as (1, 0), and not "{word}"; import RIGHT and the others')
