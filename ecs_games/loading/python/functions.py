"""Plain functions where a game file would name a condition, an aim or a gauge. Each becomes a named part."""

import inspect
from collections.abc import Callable
from functools import partial
from typing import Any

from ecs_games.components.declare import key_for
from ecs_games.core.pack import Part
from ecs_games.core.world import World
from ecs_games.rules.firing import Firing
from ecs_games.rules.language.conditions import Condition
from ecs_games.scene.hud.gauges import GaugeReader
from ecs_games.systems.ai.aims import Aim

_OF_THE_WORLD = ("win", "lose")
_NUMBERS = ("value", "of")
_OF_AN_ENTITY = ("if", "unless", "when", "looks", *_NUMBERS)
GAUGE_KEYS = ("hud", "show")


def part_for(function: Callable[..., Any], key: str, name: str) -> Part | None:
    """The part that a function stands for under this key. It raises TypeError if its parameters are wrong."""
    own_name = getattr(function, "__name__", name).strip("<>")
    if key == "aim":
        Aim(own_name, function).check_call("world", "ghost", "prey")
        return Aim(name, function)
    if key in GAUGE_KEYS:
        if own_name == "lambda":
            raise TypeError("a gauge takes its heading from its function's name, so write it with def")
        GaugeReader(own_name, function).check_call("world")
        return GaugeReader(own_name, function)
    if key in (*_OF_THE_WORLD, *_OF_AN_ENTITY):
        count = 1 if key in _OF_THE_WORLD else max(required_parameters(function), 1)
        wanted = ("world", "entity", "other")[:count]
        Condition(own_name, function).check_call(*wanted)
        return Condition(name, _WorldCondition(function, len(wanted), round if key in _NUMBERS else bool))
    return None


def allow_pickling(part: Part, function: Callable[..., Any]) -> None:
    """Pickle finds a part by its name in its function's module, and a lambda has no name there of its own."""
    if getattr(function, "__qualname__", "") == "<lambda>":
        function.__globals__[f"_{part.name}"] = part


def gauge_counting(component: type) -> Part:
    """Its name is in capitals, as its heading is, so that it is no kind's name."""
    return GaugeReader(key_for(component).upper(), partial(World.count, selector=component))


def required_parameters(function: Callable[..., Any]) -> int:
    parameters = inspect.signature(function).parameters.values()
    return sum(each.default is each.empty and each.kind <= each.POSITIONAL_OR_KEYWORD for each in parameters)


class _WorldCondition:
    """Adapts a function of the world, and perhaps of `self` and `other`, to take a Firing."""

    def __init__(self, function: Callable[..., Any], takes: int, from_float: Callable[[float], int]) -> None:
        self._takes, self._from_float = takes, from_float
        # So that it counts as the game's own code, and is shown at its own line.
        self.__wrapped__, self.__module__ = function, getattr(function, "__module__", None) or "functools"
        self.__signature__, self.__annotations__ = inspect.signature(self.__call__), {}

    def __call__(self, firing: Firing) -> object:
        answer = self.__wrapped__(*(firing.world, firing.entity, firing.other)[: self._takes])
        return self._from_float(answer) if isinstance(answer, float) else answer

    def __reduce__(self) -> tuple[Any, ...]:
        return _WorldCondition, (self.__wrapped__, self._takes, self._from_float)
